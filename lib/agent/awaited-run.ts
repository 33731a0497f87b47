import type { Run } from "../model/run";
import type { MailboxVerdict } from "../model/verdict";
import { findTarget } from "../review/find-target";
import { readVerdicts } from "../workspace/mailbox/verdicts";
import { mailboxFiles } from "./mailbox-files";
import { stillStanding } from "./standing";

/**
 * What ends a wait on the run at a path: any verdict given from now on, or an earlier one that no agent has received
 * and that the run has not left behind.
 */
export async function awaitedRun(place: string): Promise<{ root: string; look(): Promise<MailboxVerdict[]> }> {
  const startedAt = new Date().toISOString();
  const { root, path } = await findTarget(place);
  let known: Set<string> | undefined;

  async function look(): Promise<MailboxVerdict[]> {
    const given = readVerdicts(await mailboxFiles(root)).filter(
      ({ runPath, state }) => runPath === path && (state === "written" || state === "acted"),
    );
    known ??= new Set(given.map(({ id }) => id));
    // Neither test would do alone: clocks differ in containers, and a server puts old verdicts back after `git clean`.
    const fresh = given.filter(({ id, at }) => !known?.has(id) && at >= startedAt);
    const unheard = given.filter(({ state, deliveries }) => state === "written" && deliveries.length === 0);
    const standing = unheard.length > 0 ? await stillStanding(root, unheard) : [];
    const due = standing.filter(({ verdict, run }) => !isOutrun(verdict, run)).map(({ verdict }) => verdict);
    return given.filter((verdict) => fresh.includes(verdict) || due.includes(verdict));
  }
  return { root, look };
}

/** An approval says nothing about a later phase that now waits, however the run got there. */
function isOutrun({ verdict, phase }: MailboxVerdict, { gates, phases }: Run): boolean {
  const order = (id: string | null): number => phases.findIndex((each) => each.id === id);
  if (verdict !== "approve" || order(phase) === -1) return false;
  return gates.some((gate) => gate.waiting && order(gate.phase) > order(phase));
}
