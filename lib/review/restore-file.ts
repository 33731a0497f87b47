import type { FileChange } from "../model/action";
import { carryOut, rehearse } from "./carry-out";
import { restorePlan } from "./restore-plan";
import type { RunTarget } from "./target";

/** Replaces a damaged file of the run with its last good text. The damaged bytes are kept in the mailbox. */
export async function restoreFile(
  target: RunTarget,
  file: string,
  lastGoodText: string,
  dryRun: boolean,
): Promise<{ written: boolean; changes: FileChange[] }> {
  const planner = (): ReturnType<typeof restorePlan> => restorePlan(target, file, lastGoodText);
  const intent = { kind: "restore", runPath: target.path, file, text: lastGoodText } as const;
  const { changes } = await (dryRun ? rehearse(target, planner) : carryOut(target, intent, planner));
  return { written: !dryRun && changes.length > 0, changes };
}
