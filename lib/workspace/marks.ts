import { type Stats, statSync } from "node:fs";
import { codeOf, isMissing } from "./system-error";

/**
 * A mark differs once a file or a folder's list has changed, and costs one `stat`. It holds the change time, which a
 * writer cannot set, so an edit that keeps the size and the modification time shows too.
 */
export const markOfStats = (stats: Stats | undefined): string =>
  stats ? `${stats.size}:${stats.ctimeMs}:${stats.ino}` : "";

export function markOf(path: string): string {
  try {
    return markOfStats(statSync(path, { throwIfNoEntry: false }));
  } catch (error) {
    return isMissing(error) ? "" : (codeOf(error) ?? "error");
  }
}
