import type { Files } from "../formats/files";
import type { Edit } from "../formats/format";
import { withEdits } from "../formats/memory-files";
import { type ReadRun, type RunInput, readRun } from "../formats/read-run";
import type { Evidence, MailboxVerdict } from "../model/verdict";
import { withPlainLineEnds } from "../workspace/text";
import type { Outcome } from "../workspace/write/journal";

/** Edits with their text as it will be read back from the disk, so that a digest of them holds there. */
export const asReadBack = (edits: readonly Edit[]): Edit[] =>
  edits.map((edit) =>
    edit.kind === "write" ? { ...edit, text: withPlainLineEnds(Buffer.from(edit.text).toString()) } : edit,
  );

/** The run's main file, when an action of its format recovers from a backup of it. */
export const backedUpFile = ({ format, path }: RunInput): string | undefined =>
  format.actions.some((action) => action.recoversFromBackup) ? path : undefined;

/**
 * The run's digest after a person's edits, and new values for its earlier verdicts, so that those edits are not
 * taken for the agent acting on them or overwriting them. What the agent did before is settled first.
 */
export function afterOwnWrite(
  input: RunInput,
  before: ReadRun | null,
  edits: readonly Edit[],
  added: MailboxVerdict[] = [],
): { digest: string | null; earlier: Outcome["earlier"] } {
  const files = withEdits(input.files, edits, input.now);
  const standing = input.verdicts.map((verdict): MailboxVerdict => {
    const settled = before?.settled.find(({ id }) => id === verdict.id);
    if (settled) return settled;
    const { evidence } = verdict;
    const removed = verdict.state === "written" && evidence && holds(input.files, evidence) && !holds(files, evidence);
    return removed ? { ...verdict, evidence: null } : verdict;
  });
  const after = readRun({ ...input, files, verdicts: [...standing, ...added] });
  const digest = after && !after.broken ? after.digest : null;
  const earlier = standing.flatMap(({ id, state, evidence, digest: known }, index) => {
    const stored = input.verdicts[index];
    const values = { id, state, evidence, digest: state === "written" && known !== null ? (digest ?? known) : known };
    const same = stored?.state === state && stored.digest === values.digest && stored.evidence === evidence;
    return stored?.state === "written" && !same ? [values] : [];
  });
  return { digest, earlier };
}

const holds = (files: Files, { file, text }: Evidence): boolean => files.read(file)?.text.includes(text) ?? false;
