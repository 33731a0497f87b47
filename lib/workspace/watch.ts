import { type FSWatcher, statSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf } from "./system-error";

/** `renamed`: the path appeared or went. */
export type FileEvent = { owner: string; path: string; renamed: boolean };

type Watch = { watcher: FSWatcher; identity: string };

const EXHAUSTED = new Set(["ENOSPC", "EMFILE", "ENFILE"]);

function identityOf(folder: string): string | null {
  try {
    const stats = statSync(folder, { throwIfNoEntry: false });
    return stats?.isDirectory() ? `${stats.ino}:${stats.birthtimeMs}` : null;
  } catch {
    return null;
  }
}

/** Watches folders, each without what lies below it. A watch on a folder outlasts the replacing of a file in it. */
export class FolderWatcher {
  private readonly watches = new Map<string, Map<string, Watch>>();

  constructor(
    private readonly onEvent: (event: FileEvent) => void,
    /** The system has no more watches to give. */
    private readonly onExhausted: (code: string) => void,
  ) {}

  get size(): number {
    return [...this.watches.values()].reduce((sum, watches) => sum + watches.size, 0);
  }

  has(owner: string, folder: string): boolean {
    return this.watches.get(owner)?.has(folder) ?? false;
  }

  /**
   * Replaces the folders watched for `owner`, itself a folder. One that is missing is awaited in its nearest parent,
   * as far up as the owner. True when a watch was added: what happened there before was not heard.
   */
  set(owner: string, folders: Iterable<string>): boolean {
    const wanted = new Map<string, string>();
    for (let folder of new Set(folders)) {
      let identity = identityOf(folder);
      for (; !identity && folder.length > owner.length; identity = identityOf(folder)) folder = dirname(folder);
      if (identity) wanted.set(folder, identity);
    }
    const watches = this.watches.get(owner) ?? new Map<string, Watch>();
    this.watches.set(owner, watches);
    for (const [folder, { identity }] of watches) if (wanted.get(folder) !== identity) this.drop(owner, folder);
    const added = [...wanted].filter(([folder, identity]) => !watches.has(folder) && this.add(owner, folder, identity));
    return added.length > 0;
  }

  close(): void {
    for (const owner of this.watches.keys()) this.set(owner, []);
  }

  private add(owner: string, folder: string, identity: string): boolean {
    try {
      const watcher = watch(folder, { persistent: false }, (type, name) => {
        // A folder reports its own removal under its own name, and is deaf from then on.
        if (type === "rename" && name === basename(folder)) this.drop(owner, folder);
        this.onEvent({ owner, path: join(folder, name ?? ""), renamed: type === "rename" });
      });
      watcher.on("error", () => this.drop(owner, folder));
      this.watches.get(owner)?.set(folder, { watcher, identity });
      return true;
    } catch (error) {
      const code = codeOf(error) ?? "";
      if (EXHAUSTED.has(code)) this.onExhausted(code);
      return false;
    }
  }

  private drop(owner: string, folder: string): void {
    this.watches.get(owner)?.get(folder)?.watcher.close();
    this.watches.get(owner)?.delete(folder);
  }
}
