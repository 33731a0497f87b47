import { readStored, useStored, writeStored } from "@/components/ui/use-stored";
import type { Review } from "@/lib/model/api/gates";
import type { VerdictKind } from "@/lib/model/gate";
import type { Shown } from "@/lib/model/verdict";

/** A note on selected text. `file` is null for text of the question itself. */
export type Comment = { id: string; file: string | null; quote: string; note: string };

/** An answer in the making. `verdict` is null until a button is chosen. */
export type Draft = { verdict: VerdictKind | null; text: string; comments: Comment[] };

/** The version of a question that a person has had before them. */
export type Seen = Shown & { fingerprint: string };

const BLANK: Draft = { verdict: null, text: "", comments: [] };

const draftName = (gateId: string): string => `draft.${gateId}`;
const seenName = (gateId: string): string => `seen.${gateId}`;

export const seenOf = ({ gate: { title, detail, fingerprint }, documents }: Review): Seen => ({
  title,
  detail,
  documents,
  fingerprint,
});

export const useDraft = (gateId: string): Draft => useStored<Draft>(draftName(gateId)) ?? BLANK;

/** The version that the draft was written about; null without a draft. */
export const useDraftedOn = (gateId: string): Seen | null => useStored<Seen>(seenName(gateId));

export const hasWords = ({ text, comments }: Draft): boolean => text.trim() !== "" || comments.length > 0;

export function discardDraft(gateId: string): void {
  writeStored(draftName(gateId), null);
  writeStored(seenName(gateId), null);
}

export function editDraft(gateId: string, seen: Seen, change: Partial<Draft>): void {
  const draft = { ...(readStored<Draft>(draftName(gateId)) ?? BLANK), ...change };
  if (!draft.verdict && !hasWords(draft)) {
    discardDraft(gateId);
    return;
  }
  writeStored(draftName(gateId), draft);
  if (readStored<Seen>(seenName(gateId))?.fingerprint !== seen.fingerprint) writeStored(seenName(gateId), seen);
}

/** What the agent receives: the text, then each comment under the words it is about. */
export function feedbackOf({ text, comments }: Draft): string {
  const quoted = comments.map(({ file, quote, note }) =>
    [file && `In ${file}:`, quote.replace(/^/gm, "> "), note.trim() && `\n${note.trim()}`].filter(Boolean).join("\n"),
  );
  return [text.trim(), ...quoted].filter(Boolean).join("\n\n");
}
