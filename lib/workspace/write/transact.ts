import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { TextFile } from "../../formats/files";
import { Failure, messageOf } from "../../model/failure";
import { recordAction } from "../mailbox/actions";
import { restoreVerdicts, updateVerdict } from "../mailbox/verdicts";
import { codeOf } from "../system-error";
import { keepDamaged, keepLastWritten } from "./backups";
import { type Intent, type Journal, type Outcome, removeJournal, type Step, writeJournal } from "./journal";
import { noteSteps } from "./leftovers";
import { FileChanged, type Site } from "./place";
import { type EditPlan, prepareSteps, type ReadyStep } from "./prepare-steps";
import { applyStep, checkStep, filesBefore, isDone, stageStep, undoStep } from "./steps";
import { bestEffort, syncFolder } from "./synced-file";

export type WritePlan = EditPlan & {
  outcome: Outcome;
  /** A file of which the mailbox keeps a copy as written. */
  backedUp?: string;
};

/** Reads afresh and plans. `overlay` holds the old text of the files that this write has already replaced. */
export type Planner<Plan extends WritePlan> = (overlay: ReadonlyMap<string, TextFile | null>) => Promise<Plan>;

const MAX_PLANS = 25;
/** A virus scanner or an editor can hold a file for a moment; a full disk stays full. */
const MAX_SYSTEM_ERRORS = 3;
const RETRY_MS = 20;

/**
 * Writes all of a plan's files or, as far as agents' own edits allow, none. The caller holds the locks and clears the
 * leftovers. `begun` are the steps that a crashed process had done.
 */
export async function transact<Plan extends WritePlan>(
  site: Site,
  intent: Intent,
  planner: Planner<Plan>,
  begun: readonly Step[] = [],
): Promise<Plan> {
  let done = [...begun];
  let systemErrors = 0;

  async function attempt(): Promise<Plan> {
    done = done.filter((step) => isDone(site, step));
    const plan = await planner(filesBefore(site, done));
    const steps = prepareSteps(site, plan, done);
    // The journal of the attempt before must go before its temporary files do.
    if (done.length > 0) writeJournal(site.root, { intent, steps: done, outcome: null });
    else removeJournal(site.root);
    const outdated = done.find((step) => !steps.some((planned) => isSame(planned, step)));
    if (outdated) {
      const changed = rollBack(site, done);
      if (changed.length > 0) throw new Failure("conflict", "The run's files changed in the middle of the write.");
      throw new FileChanged(outdated.file);
    }
    if (steps.length === 0) return tell(site.root, plan.outcome).then(() => plan);

    const left = steps.filter((step) => !done.some((earlier) => isSame(earlier, step)));
    noteSteps(site.root, left);
    for (const step of left) {
      stageStep(site, step);
      if (step.file === plan.damaged) keepDamaged(site.root, step);
    }
    writeJournal(site.root, { intent, steps, outcome: plan.outcome });
    for (const step of left.slice(1)) checkStep(site, step);
    for (const step of left) {
      applyStep(site, step);
      done.push(step);
    }
    await conclude(site, plan, steps);
    return plan;
  }

  for (let plans = 1; ; plans++) {
    try {
      return await attempt();
    } catch (error) {
      const again =
        error instanceof FileChanged ? plans < MAX_PLANS : isSystemError(error) && ++systemErrors < MAX_SYSTEM_ERRORS;
      if (!again) throw giveUp(site, done, error);
      await sleep(RETRY_MS * Math.random());
    }
  }
}

const isSame = (a: Step, b: Step): boolean => a.place === b.place && a.after === b.after;

const isSystemError = (error: unknown): boolean => !(error instanceof Failure) && codeOf(error) !== undefined;

/** The files are written, so nothing here may fail the write: what is not done stays in the journal, for recovery. */
async function conclude(site: Site, { outcome, backedUp }: WritePlan, steps: ReadyStep[]): Promise<void> {
  for (const folder of new Set(steps.map((step) => dirname(resolve(site.root, step.place))))) syncFolder(folder);
  for (const step of steps) if (step.file === backedUp) bestEffort(() => keepLastWritten(site.root, step));
  const close = (): Promise<void> => closeJournal(site.root, outcome);
  await close()
    .catch(close)
    .catch(() => {});
}

/** Safe to repeat. */
async function tell(root: string, { verdict, action, earlier }: Outcome): Promise<void> {
  for (const values of earlier) {
    await updateVerdict(root, values.id, (stored) => (stored.state === "written" ? { ...stored, ...values } : null));
  }
  if (verdict) await restoreVerdicts(root, [verdict]);
  if (action) recordAction(root, action);
}

async function closeJournal(root: string, outcome: Outcome): Promise<void> {
  await tell(root, outcome);
  removeJournal(root);
}

/** Gives the files that could not be put back because they have changed since. */
function rollBack(site: Site, done: readonly Step[]): string[] {
  const standing = done.filter((step) => isDone(site, step)).reverse();
  return standing.filter((step) => !undoStep(site, step)).map((step) => step.file);
}

/** Any error as one for the user. A fault of our own is passed on as it is. */
export function asWriteFailure(error: unknown): unknown {
  if (!(error instanceof FileChanged) && !isSystemError(error)) return error;
  const advice = ADVICE[codeOf(error) ?? ""] ?? "";
  return new Failure("write-failed", `The write failed: ${messageOf(error).replace(/\.$/, "")}.${advice}`, {
    cause: error,
  });
}

const ADVICE: Record<string, string> = {
  ENOSPC: " Free some disk space and try again.",
  EDQUOT: " Free some disk space and try again.",
  EACCES: " Give this user the right to write there and try again.",
  EROFS: " Mount the project for writing and try again.",
};

function giveUp(site: Site, done: readonly Step[], error: unknown): unknown {
  const failure = asWriteFailure(error);
  const adding = (note: string): Failure =>
    new Failure(failure instanceof Failure ? failure.code : "write-failed", `${messageOf(failure)} ${note}`, {
      cause: error,
    });
  try {
    const changed = rollBack(site, done);
    bestEffort(() => removeJournal(site.root));
    if (changed.length === 0) return failure;
    return adding(`Check ${changed.join(" and ")}: it was written, has changed since, and so was not put back.`);
  } catch {
    const files = done.map((step) => step.file).join(" and ");
    return adding(`${files} could not be put back. The write will be finished once the project can be written again.`);
  }
}

/** Deals with the journal of a crashed write: one that changed no file is dropped, and any other is finished. */
export async function resume(
  site: Site,
  { intent, steps, outcome }: Journal,
  planner: Planner<WritePlan>,
): Promise<void> {
  const done = steps.filter((step) => isDone(site, step));
  if (done.length === 0) removeJournal(site.root);
  else if (outcome && done.length === steps.length) await closeJournal(site.root, outcome);
  else await transact(site, intent, planner, done);
}
