import type { VerdictKind } from "../model/gate";
import type { MailboxVerdict } from "../model/verdict";
import { updateVerdict } from "../workspace/mailbox/verdicts";

/** A verdict as `wait --json` and MCP hand it to an agent. */
export type Delivered = Pick<MailboxVerdict, "verdict" | "label" | "feedback" | "by" | "at" | "phase"> & {
  verdictId: string;
  question: string;
  run: { title: string; path: string };
};

export function deliveredOf(given: MailboxVerdict): Delivered {
  const { id, verdict, label, feedback, by, at, phase, gateTitle, runTitle, runPath } = given;
  const run = { title: runTitle, path: runPath };
  return { verdict, label, feedback, by, at, verdictId: id, question: gateTitle, phase, run };
}

const SAID: Record<VerdictKind, string> = {
  approve: "approved",
  revise: "asked for a revision of",
  reject: "rejected",
};

/** Stated as fact, since agents distrust injected text that gives orders. Quoting keeps feedback from posing as more. */
export function verdictText({ verdictId, verdict, label, feedback, by, at, question, run }: Delivered): string {
  const named = question === run.title ? run.path : `the run ${JSON.stringify(run.title)}, ${run.path}`;
  const chosen = label.toLowerCase() === verdict ? "" : `, choosing ${JSON.stringify(label)}`;
  const fact = `${by} ${SAID[verdict]} ${JSON.stringify(question)} (${named}) at ${at}${chosen}.`;
  const quoted = feedback
    ? ["Their feedback:", ...feedback.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => `> ${line}`)]
    : [];
  return [`Verdict ${verdictId} (${verdict}): ${fact}`, ...quoted].join("\n");
}

/** Marks the verdict as handed over if it is still `due`. Of several processes that try, exactly one then gets true. */
export async function claim(
  root: string,
  id: string,
  to: string,
  due: (verdict: MailboxVerdict) => boolean,
): Promise<boolean> {
  const mark = (verdict: MailboxVerdict): MailboxVerdict | null =>
    due(verdict) ? { ...verdict, deliveries: [...verdict.deliveries, { to, at: new Date().toISOString() }] } : null;
  return (await updateVerdict(root, id, mark)) !== null;
}
