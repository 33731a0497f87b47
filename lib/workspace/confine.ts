import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isMissing } from "./system-error";

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export const withForwardSlashes = (path: string): string => path.split(sep).join("/");

/** How a format names a place on the disk: relative within the project, absolute outside it. */
export const projectPath = (root: string, path: string): string =>
  withForwardSlashes(isWithin(root, path) ? relative(root, path) : path);

/**
 * Gives a function from a format's path to its real place on the disk, or to null when that lies outside the project
 * and the allowed folders. The file need not exist. Folders are looked up once, so make a new one for each reading or write.
 */
export function confineTo(root: string, allowed: readonly string[]): (file: string) => string | null {
  const folders = new Map([[root, root]]);
  const realFolder = (folder: string): string => {
    const real = folders.get(folder) ?? realPlace(folder);
    folders.set(folder, real);
    return real;
  };
  const realPlace = (path: string): string => {
    if (dirname(path) === path) return path;
    const place = join(realFolder(dirname(path)), basename(path));
    try {
      return lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() ? realpathSync(place) : place;
    } catch (error) {
      if (isMissing(error)) return place;
      throw error;
    }
  };
  return (file) => {
    if (file.includes("\0")) return null;
    const real = realPlace(isAbsolute(file) ? resolve(file) : resolve(root, file));
    // A state file could otherwise have .git/config shown as a document, or a hook written.
    const inProject = isWithin(root, real) && !isWithin(join(root, ".git"), real);
    return inProject || (!isWithin(root, real) && allowed.some((folder) => isWithin(folder, real))) ? real : null;
  };
}
