import { randomUUID } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderOf } from "../../formats/paths";
import { Failure } from "../../model/failure";
import { codeOf } from "../system-error";
import { bestEffort, createFile, syncFolder } from "../write/synced-file";
import { MAILBOX } from "./layout";

// An agent in a container is often another user, and must replace files that the founder's server made. So folders
// are open to all who can reach the project, and have no sticky bit.
const FOLDER_MODE = 0o777;
const FILE_MODE = 0o644;

function ensureFolder(root: string, folder: string): void {
  if (folder !== MAILBOX) ensureFolder(root, folderOf(folder));
  const path = join(root, folder);
  if (!lstatSync(path, { throwIfNoEntry: false })) {
    try {
      mkdirSync(path);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  }
  const stats = lstatSync(path);
  if (!stats.isDirectory()) {
    const kind = stats.isSymbolicLink() ? "a link" : "a file";
    throw new Failure("write-failed", `${path} is ${kind}, where the mailbox needs a folder. Remove it and try again.`);
  }
  if ((stats.mode & FOLDER_MODE) !== FOLDER_MODE) bestEffort(() => chmodSync(path, FOLDER_MODE));
}

/** Makes the project's mailbox if it has none. Git ignores it through its own .gitignore. */
export function ensureMailbox(root: string): void {
  ensureFolder(root, MAILBOX);
  const ignoreFile = `${MAILBOX}/.gitignore`;
  if (!lstatSync(join(root, ignoreFile), { throwIfNoEntry: false })) writeMailboxFile(root, ignoreFile, "*\n");
}

/**
 * Replaces a file in one step, so that a reader sees the old or the new one. `file` is relative to the project and
 * lies in a mailbox that `ensureMailbox` or `withMailboxLock` has made; its folder is made if need be.
 */
export function writeMailboxFile(
  root: string,
  file: string,
  content: string | Uint8Array,
  { mode = FILE_MODE, synced = true } = {},
): void {
  if (!file.startsWith(`${MAILBOX}/`) || file.split(/[/\\]/).includes("..")) {
    throw new Failure("invalid", `${file} does not lie in the mailbox.`);
  }
  ensureFolder(root, folderOf(file));
  const path = join(root, file);
  const temporary = join(dirname(path), `.${randomUUID()}.part`);
  createFile(temporary, content, { mode }, synced);
  try {
    renameSync(temporary, path);
  } catch (error) {
    bestEffort(() => rmSync(temporary));
    throw error;
  }
  if (synced) syncFolder(dirname(path));
}
