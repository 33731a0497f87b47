import { Workbench } from "../workbench";
import { ledger } from "./format";

export const SNAPSHOT_FILE = "STATE/LAST_KNOWN_STATE.md";

export const REQUEST_ROW = "| Drop the old index | 2026-05-03 | See docs/index.md | CTO | HIGH |";

const NO_REQUEST = "| - | - | - | - | - |";

export const ledgerText = (state: string, requests = NO_REQUEST): string => `# Status Ledger

## Current Objective

**Objective**: Faster search

**Priority**: HIGH

---

## Active Pull Requests

| PR # | Title | Status | CI Check | Link |
|---|---|---|---|---|
| #2 | [Search] Add ranking | Open | ❌ FAIL | https://example.com/pull/2 |
| #1 | Add the index | Merged | PASS | - |

## Current Blockers

| Blocker | Description |
|---|---|
| - | -

**No current blockers**

## Next Actions

1. **Tune ranking**
   - **Owner**: Code Agent
   - **Estimated Time**: 20 min
2. **[NEXT ACTION]** - [Description]

## Current Risk Tier

**Risk Tier**: T2 (schema)

## Agent Activity

| Agent | Current State | Last Activity | Current Task |
|---|---|---|---|
| CTO | ${state} | 2026-05-03 10:00 | Ranking |

## Cost Tracking

**Budget**: $100

**Used**: ~$15-25

## Waiting For Human

| Request | Date | Context | Requested By | Priority |
|---|---|---|---|---|
${requests}

## Audit Trail

| Timestamp | Updated By | What Changed | Files Modified |
|---|---|---|---|
| 2026-05-03 10:00 | CTO Agent | Opened the pull request | APP/ |
`;

export const snapshotText = (state: string): string => `# Last Known State

## Snapshot Metadata

**Timestamp**: 2026-05-03 10:00 UTC

**Branch**: ranking

## State Machine Position

### Current State: ${state}

\`\`\`
[IDLE] → [PLANNING] → [EXECUTING] → [WAITING_FOR_HUMAN]
\`\`\`

## Active Task

**Task Name**: Ranking

**Started**: 2026-05-03 09:00 UTC

**Progress**: 60%

## Stop Conditions

**Manual Stop Pending**: [YES / NO]
`;

/** For tests: a project in this state, with these files added or replaced. */
export const benchIn = (state: string, requests?: string, files: Record<string, string> = {}): Workbench =>
  new Workbench(ledger, "STATE/STATUS_LEDGER.md", {
    "STATE/STATUS_LEDGER.md": ledgerText(state, requests),
    [SNAPSHOT_FILE]: snapshotText(state),
    ...files,
  });
