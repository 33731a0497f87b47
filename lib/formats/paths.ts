import { posix } from "node:path";

// Project-relative paths have forward slashes on every system, and "" for the project's top.

export const nameOf = (path: string): string => posix.basename(path);

export const folderOf = (path: string): string => tidy(posix.dirname(path));

export const joinPath = (...parts: string[]): string => tidy(parts.filter(Boolean).join("/"));

const UNTIDY = /(?:^|\/)\.\.?(?:\/|$)|\/\//;

/** Nearly every path is tidy already, and looking is many times cheaper than normalising. */
function tidy(path: string): string {
  const normal = UNTIDY.test(path) ? posix.normalize(path) : path;
  return normal === "." ? "" : normal;
}

export const sibling = (path: string, name: string): string => joinPath(folderOf(path), name);

/** For `Format.depth`: the folders from the last one named `top` down to the file, or `fallback` without one. */
export function depthBelow(path: string, top: string, fallback: number): number {
  const folders = path.split("/").slice(0, -1);
  const index = folders.lastIndexOf(top);
  return index === -1 ? fallback : folders.length - index;
}
