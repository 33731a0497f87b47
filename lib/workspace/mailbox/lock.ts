import { randomUUID } from "node:crypto";
import { existsSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { codeOf } from "../system-error";
import { withFileLock } from "../write/file-lock";
import { MAILBOX } from "./layout";
import { ensureMailbox } from "./mailbox";

/** A holder touches its lock more often than this. */
const STALE_MS = 10_000;
/** A lock is empty for an instant after it is made. */
const EMPTY_STALE_MS = 2000;
/** Longer than a holder may itself wait for a framework's lock. */
const WAIT_MS = 45_000;

const PID_NAMESPACE = "/proc/self/ns/pid";
/** Where a process id means something. A container can share its host's name, but not its processes. */
const HOST = hostname() + (existsSync(PID_NAMESPACE) ? `/${readlinkSync(PID_NAMESPACE)}` : "");

function isDead(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

function isStale(body: string, ageMs: number): boolean {
  const [pid, host] = body.split("\n");
  return ageMs > (body === "" ? EMPTY_STALE_MS : STALE_MS) || (host === HOST && isDead(Number(pid)));
}

/** Holds the lock file of this name in the mailbox, which it makes if need be. A lock cannot be taken twice. */
export async function withMailboxLock<Result>(
  root: string,
  work: () => Result | Promise<Result>,
  name = "lock",
): Promise<Result> {
  ensureMailbox(root);
  const body = `${process.pid}\n${HOST}\n${randomUUID()}\n`;
  return withFileLock(join(root, MAILBOX, name), { body, isStale, waitMs: WAIT_MS }, work);
}
