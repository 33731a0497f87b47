import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Files } from "../../formats/files";
import type { Edit } from "../../formats/format";
import { withEdits } from "../../formats/memory-files";
import type { FileChange } from "../../model/action";

// A diff is kept with its verdict, whose file must stay small.
const MAX_DIFF_CHARACTERS = 200_000;
const MAX_CHANGED_LINES = 4000;

/** What the edits would do to these files, with one unified diff a file. */
export function describeChanges(files: Files, edits: readonly Edit[]): FileChange[] {
  const edited = withEdits(files, edits, new Date());
  const touched = new Set(edits.flatMap((edit) => (edit.kind === "move" ? [edit.to, edit.file] : [edit.file])));
  return [...touched].flatMap((file): FileChange[] => {
    const before = files.stat(file) ? (files.read(file)?.text ?? "") : null;
    const after = edited.read(file)?.text ?? null;
    if (before === after) return [];
    const kind = before === null ? "create" : after === null ? "delete" : "change";
    const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
    const diff = createTwoFilesPatch(file, file, before ?? "", after ?? "", undefined, undefined, options);
    const shown = diff !== undefined && diff.length <= MAX_DIFF_CHARACTERS;
    return [{ file, kind, diff: shown ? diff : `--- ${file}\n+++ ${file}\n\\ The change is too large to show.\n` }];
  });
}
