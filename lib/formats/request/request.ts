import { z } from "zod";
import { documentRefSchema } from "../../model/detail";
import type { MailboxVerdict } from "../../model/verdict";

/** One asking. Its time also names it: the verdict that answers it keeps that time as its memo. */
const roundSchema = z.object({
  at: z.iso.datetime({ precision: 3 }),
  title: z.string().min(1),
  /** Markdown. */
  details: z.string(),
  documents: z.array(documentRefSchema),
});
export type Round = z.infer<typeof roundSchema>;

/** A question that an agent opened with `ask`. `at` is when it first did. Oldest round first. */
export const requestSchema = z.object({
  id: z.string(),
  at: z.iso.datetime({ precision: 3 }),
  rounds: z.tuple([roundSchema], roundSchema),
});
export type Request = z.infer<typeof requestSchema>;

export const latestRound = ({ rounds }: Request): Round => rounds.at(-1) ?? rounds[0];

/** `verdicts` are the request's own. */
export const answerTo = (round: Round, verdicts: readonly MailboxVerdict[]): MailboxVerdict | undefined =>
  verdicts.findLast(({ memo, state }) => memo === round.at && (state === "written" || state === "acted"));
