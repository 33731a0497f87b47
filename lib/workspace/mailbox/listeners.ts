import { randomUUID } from "node:crypto";
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { diskFiles } from "../disk-files";
import { bestEffort } from "../write/synced-file";
import { MAILBOX } from "./layout";
import { ensureMailbox, writeMailboxFile } from "./mailbox";

const LISTENERS_FOLDER = `${MAILBOX}/listeners`;
const HEARTBEAT_MS = 4000;
/** A process id would tell sooner that a listener has died, but means nothing across containers. */
const SILENCE_MS = 3 * HEARTBEAT_MS;

function listeners(root: string): { path: string; alive: boolean }[] {
  const files = diskFiles({ root });
  return files.list(LISTENERS_FOLDER).map(({ name }) => {
    const heard = files.stat(`${LISTENERS_FOLDER}/${name}`)?.modifiedAt ?? "";
    return { path: join(root, LISTENERS_FOLDER, name), alive: Date.now() - Date.parse(heard) < SILENCE_MS };
  });
}

export const hasListener = (root: string): boolean => listeners(root).some(({ alive }) => alive);

/** Shows in the mailbox that an agent is waiting for a verdict, until the function that it gives is called. */
export function announceListener(root: string): () => void {
  const file = `${LISTENERS_FOLDER}/${randomUUID()}`;
  const path = join(root, file);
  const beat = (): void => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      bestEffort(() => {
        ensureMailbox(root);
        writeMailboxFile(root, file, "");
        for (const other of listeners(root)) if (!other.alive && other.path !== path) rmSync(other.path);
      });
    }
  };
  beat();
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    bestEffort(() => rmSync(path));
  };
}
