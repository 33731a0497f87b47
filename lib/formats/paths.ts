import { posix } from "node:path";

// Project-relative paths have forward slashes on every system, and "" for the project's top.

export const nameOf = (path: string): string => posix.basename(path);

export const folderOf = (path: string): string => joinPath(posix.dirname(path));

export function joinPath(...parts: string[]): string {
  const joined = posix.join(...parts);
  return joined === "." ? "" : joined;
}

export const sibling = (path: string, name: string): string => joinPath(folderOf(path), name);

/** For `Format.depth`: the folders from the last one named `top` down to the file, or `fallback` without one. */
export function depthBelow(path: string, top: string, fallback: number): number {
  const folders = path.split("/").slice(0, -1);
  const index = folders.lastIndexOf(top);
  return index === -1 ? fallback : folders.length - index;
}
