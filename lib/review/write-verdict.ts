import { randomUUID } from "node:crypto";
import type { FileChange } from "../model/action";
import { parseInput } from "../model/parse-input";
import type { MailboxVerdict } from "../model/verdict";
import { type GivenVerdict, givenVerdictSchema } from "../workspace/write/journal";
import { carryOut, rehearse } from "./carry-out";
import type { RunTarget } from "./target";
import { verdictPlan } from "./verdict-plan";

/**
 * Writes a verdict to the run's files and its mailbox, once for each id. Throws a `Failure`: "conflict" when the gate
 * is gone or not as it was shown, "invalid" or "refused" on a broken rule, "write-failed" with the cause.
 */
export async function writeVerdict(target: RunTarget, unchecked: GivenVerdict): Promise<MailboxVerdict> {
  const given = parseInput(givenVerdictSchema, unchecked);
  const intent = { kind: "verdict", runPath: target.path, given } as const;
  return (await carryOut(target, intent, (overlay) => verdictPlan(target, given, overlay))).verdict;
}

/** The edit that `writeVerdict` would make. Nothing is written, not even the mailbox. */
export async function previewVerdict(target: RunTarget, given: Omit<GivenVerdict, "id">): Promise<FileChange[]> {
  return (await rehearse(target, () => verdictPlan(target, { ...given, id: randomUUID() }))).verdict.changes;
}
