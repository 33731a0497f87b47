import { Failure } from "../model/failure";
import type { Files } from "./files";

/** The text of a file that is about to be added to; empty when it is missing. One that cannot be read must not be replaced. */
export function textToEdit(files: Files, file: string): string {
  const problem = files.problem(file);
  if (problem) throw new Failure("refused", `Nothing was written: ${problem.message}`);
  return files.read(file)?.text ?? "";
}
