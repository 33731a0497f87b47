import { folderOf, joinPath } from "../paths";
import { writeDay } from "../values/dates";
import { progressBar } from "./figures";

/** STATE.md for a run in which nothing has been recorded. */
export function blankState(path: string, totalPlans: number, at: Date): string {
  const spec = folderOf(folderOf(path));
  return `# Long-Run Implementation State

## Spec Reference
Spec: ${spec || "."}/
Tasks: ${joinPath(spec, "tasks.md")}
Started: ${writeDay(at)}

## Current Position
Plan: 1 of ${totalPlans}
Task Group: Plan 1
Status: Initializing
Last activity: ${writeDay(at)} - Created
Progress: ${progressBar(0, totalPlans)}

## Execution Metrics
Plans completed: 0
Tasks completed: 0
Total commits: 0
Duration: 0 minutes

## Accumulated Context

### Decisions Made
None.

### Deferred Issues
None.

### Blockers
None.

## Session Continuity
Last session: None
Stopped at: None
Resume agent: None

## Rollback Reference
start_commit: None
`;
}
