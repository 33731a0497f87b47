import { Workbench } from "../workbench";
import { longRun } from "./format";

export const FOLDER = "agent-os/specs/search/.long-run";

export const STATE = `# Long-Run Implementation State

## Spec Reference
Spec: agent-os/specs/search/
Started: 2026-05-01

## Current Position
Plan: 2 of 5
Task Group: Ranking
Status: Executing
Last activity: 2026-05-02 - Completed Plan 01
Progress: [██░░░░░░░░] 20%

## Execution Metrics
Plans completed: 1
Tasks completed: 3
Total commits: 4
Duration: 45 minutes

## Accumulated Context

### Decisions Made
| Plan | Decision | Rationale |
|------|----------|-----------|
| 01 | Index nightly | Cheap |

### Deferred Issues
- ISS-001: Synonyms (Plan 01)

### Blockers
- Staging has no index

## Session Continuity
Last session: 2026-05-02 10:00
Stopped at: Completed Plan 01
Resume agent: agent-7

## Team Notes
Keep this.

## Rollback Reference
start_commit: 9c1d2e3
`;

export const BULLET_STATE = `# Execution State: search

## Status

- **Phase:** Ready to Execute
- **Current Task:** (none)
- **Progress:** [░░░░░░░░░░] 0/6 tasks

## Task Groups

| # | Task Group | Agent | Status |
|---|---|---|---|
| 1 | Index | backend | Pending |
| 2 | Ranking | backend | Pending |

## Metrics

- **Started:** (not started)
- **Commits:** 0
`;

export const PLAN =
  "<objective>\nRank.\n</objective>\n<constraints>\n- No new service\n</constraints>\n<task><name>Score</name></task>\n<task><name>Tune</name></task>\n";

export const QUESTION =
  "## Task Group 2: Ranking\n\n**Asked:** 2026-05-03T08:00:00Z\n**Question:** Boost new items?\n**Status:** pending\n**Response:**\n";

export const summary = (status: string, at = "2026-05-03T12:00:00Z"): string =>
  `---\nstatus: ${status}\ncompleted_at: ${at}\nduration_minutes: 30\n---\n\n## Tasks Completed\n- [x] Score - commit abc1234\n- [ ] Tune\n`;

/** For tests: a run whose files are named from its `.long-run` folder. */
export const benchWith = (files: Record<string, string> = { "STATE.md": STATE }): Workbench =>
  new Workbench(
    longRun,
    `${FOLDER}/STATE.md`,
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${FOLDER}/${name}`, text])),
  );
