import { mkdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { TextFile } from "../../formats/files";
import { MAX_FILE_BYTES } from "../../model/limits";
import { contentOf } from "../file-content";
import { markOfStats } from "../marks";
import type { Step } from "./journal";
import { beside, FileChanged, placeNow, type Site, snapshotOf, statsOf, stillAt } from "./place";
import type { ReadyStep } from "./prepare-steps";
import { createFile, syncFolder } from "./synced-file";

/** The step's path, so long as the format's name for the file still leads there. */
function pathOf(site: Site, { file, place }: Step): string {
  const path = resolve(site.root, place);
  if (placeNow(site, file) !== path) throw new FileChanged(file);
  return path;
}

/** Size and time can miss a fast edit, so the hash decides; the last `stat` covers the time that hashing took. */
function holds(path: string, hash: string | null): boolean {
  const found = snapshotOf(path);
  return (found?.hash ?? null) === hash && markOfStats(statsOf(path)) === markOfStats(found?.stats);
}

export function stageStep(site: Site, step: ReadyStep): void {
  const part = beside(pathOf(site, step), "part");
  rmSync(part, { force: true });
  if (!step.bytes) return;
  mkdirSync(dirname(part), { recursive: true });
  createFile(part, step.bytes, step.access);
  // A link may have taken the folder's place since it was looked up.
  if (stillAt(site, dirname(step.place))) return;
  rmSync(part, { force: true });
  throw new FileChanged(step.file);
}

/** Gives the path of a file that is still as the step expects it. */
export function checkStep(site: Site, step: Step): string {
  const path = pathOf(site, step);
  if (!holds(path, step.before)) throw new FileChanged(step.file);
  return path;
}

export function applyStep(site: Site, step: Step): void {
  const part = beside(resolve(site.root, step.place), "part");
  const path = checkStep(site, step);
  if (step.after === null) renameSync(path, part);
  else renameSync(part, path);
}

/** A rename uses up the staged file, so its absence tells that the step was done, whatever an agent wrote since. */
export function isDone(site: Site, { place, before, after }: Step): boolean {
  const path = stillAt(site, place);
  if (!path) return false;
  const hash = snapshotOf(path)?.hash ?? null;
  const hasPart = statsOf(beside(path, "part")) !== undefined;
  return hash === after || (after === null ? hasPart : hash !== before && !hasPart);
}

/** Puts back what the step replaced. False when the file has changed since, and is left as it is. */
export function undoStep(site: Site, step: Step): boolean {
  const path = stillAt(site, step.place);
  if (!path) return false;
  const source = beside(path, step.after === null ? "part" : "undo");
  if (step.old !== null) {
    const { uid, gid } = statsOf(path) ?? {};
    rmSync(source, { force: true });
    createFile(source, Buffer.from(step.old, "base64"), { mode: step.mode ?? undefined, uid, gid });
    // Whether a gate waits can depend on the file's time.
    if (step.modifiedAt) utimesSync(source, new Date(), new Date(step.modifiedAt));
  }
  if (!holds(path, step.after)) return false;
  if (step.before === null) rmSync(path);
  else if (statsOf(source)) renameSync(source, path);
  syncFolder(dirname(path));
  return true;
}

/** The files of steps that are done, as they were before, to lay over the disk when planning again. */
export function filesBefore(site: Site, done: readonly Step[]): Map<string, TextFile | null> {
  const textBefore = ({ file, place, old, after, modifiedAt }: Step): TextFile | null => {
    const aside = after === null ? snapshotOf(beside(resolve(site.root, place), "part"))?.bytes : undefined;
    const bytes = old === null ? aside : Buffer.from(old, "base64");
    return bytes && modifiedAt && bytes.length <= MAX_FILE_BYTES
      ? { text: contentOf(file, bytes).text, modifiedAt }
      : null;
  };
  return new Map(done.map((step) => [step.file, textBefore(step)]));
}
