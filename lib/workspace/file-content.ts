import { isUtf8 } from "node:buffer";
import { MAX_FILE_BYTES } from "../model/limits";
import type { Diagnostic } from "../model/source";
import { decodeText, withPlainLineEnds } from "./text";

const megabytes = (bytes: number): string => `${Number((bytes / 1024 / 1024).toFixed(1))} MB`;

export const tooLarge = (file: string, size: number): Diagnostic => ({
  level: "error",
  code: "too-large",
  message: `${file} is ${megabytes(size)} and was not read: the limit is ${megabytes(MAX_FILE_BYTES)} a file.`,
  source: { file },
});

/** A file's bytes as a format gets them, from the disk or from git. */
export function contentOf(file: string, bytes: Uint8Array): { text: string; problem: Diagnostic | null } {
  const text = withPlainLineEnds(decodeText(bytes));
  if (isUtf8(bytes)) return { text, problem: null };
  const message = `${file} is not UTF-8, so it is shown but never written. Save it as UTF-8 to answer here.`;
  return { text, problem: { level: "warning", code: "not-utf-8", message, source: { file } } };
}
