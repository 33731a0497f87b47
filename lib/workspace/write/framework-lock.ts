import { join } from "node:path";
import { folderOf, nameOf } from "../../formats/paths";
import { projectPath } from "../confine";
import { type LockRules, releaseLock, removeIfStale, withFileLock } from "./file-lock";
import { noteLock, readLeftovers } from "./leftovers";
import { placeNow, type Site, statsOf, stillAt } from "./place";

/** GSD's rules, except that a dead process id frees nothing: one from a container looks dead while it works. */
const RULES: LockRules = {
  body: String(process.pid),
  isStale: (body, ageMs) => ageMs > (/^\d+$/.test(body.trim()) ? 60_000 : 1000),
  waitMs: 30_000,
};

/** Holds a framework's own lock file, if it has one. The caller holds the mailbox's lock. */
export async function withFrameworkLock<Result>(
  site: Site,
  lockFile: string | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const folder = lockFile && placeNow(site, folderOf(lockFile));
  if (!folder || !statsOf(folder)) return work();
  const path = join(folder, nameOf(lockFile));
  noteLock(site.root, { place: projectPath(site.root, path), body: RULES.body });
  return withFileLock(path, RULES, work);
}

/** Frees the lock of a writer of ours that crashed, which would otherwise hold everyone up for a minute. */
export function releaseAbandonedLock(site: Site): void {
  const { lock } = readLeftovers(site.root);
  const path = lock && stillAt(site, lock.place);
  if (!path) return;
  releaseLock(path, lock.body);
  removeIfStale(path, RULES);
}
