import type { TextFile } from "./files";
import { hashText } from "./hash";

/** Many runs and many commits share one version of a file, on which `work` is then done once. */
export function oncePerFile<Result>(work: (text: string) => Result): (file: TextFile) => Result {
  const results = new WeakMap<TextFile, { result: Result }>();
  return (file) => {
    const known = results.get(file) ?? { result: work(file.text) };
    results.set(file, known);
    return known.result;
  };
}

export const hashOfFile = oncePerFile(hashText);
