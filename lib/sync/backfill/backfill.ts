import { setTimeout as sleep } from "node:timers/promises";
import type { Activity } from "../../model/api/overview";
import { messageOf } from "../../model/failure";
import type { Store } from "../../store/db";
import { isStoreDown } from "../../store/errors";
import type { ProjectRow } from "../../store/projects";
import type { LocalProject } from "../../workspace/project";
import { backfillProject, type Job } from "./backfill-project";
import type { WantedRun } from "./plan";

type Options = {
  store: Store;
  onProgress(progress: Activity["backfilling"]): void;
  /** These runs' past has grown. */
  onHistory(runIds: string[]): void;
};

export type Backfill = {
  /** Replays what is new in the project's git history, in the background. The runs must be in the store. */
  request(project: ProjectRow, local: LocalProject, runs: WantedRun[]): void;
  readonly busy: boolean;
  close(): Promise<void>;
};

const RETRY_MS = 5000;
/** The commit that an agent has just made is replayed sooner than a banner could be read. */
const QUIET_MS = 300;

/** One project at a time. */
export function createBackfill({ store, onProgress, onHistory }: Options): Backfill {
  const waiting = new Map<string, Job>();
  const closing = new AbortController();
  const { signal } = closing;
  let working: Promise<void> | null = null;

  async function work(): Promise<void> {
    const quietUntil = performance.now() + QUIET_MS;
    let finished = 0;
    for (const [id, job] of waiting) {
      waiting.delete(id);
      const report = (done: number): void => {
        const total = [job, ...waiting.values()].reduce((sum, { runs }) => sum + runs.length, finished);
        if (performance.now() > quietUntil) onProgress({ done: finished + done, total });
      };
      const onSaved = (runIds: string[], done: number): void => {
        if (runIds.length > 0) onHistory(runIds);
        report(done);
      };
      try {
        await backfillProject(store, job, { signal, onSaved });
        finished += job.runs.length;
      } catch (error) {
        await recover(job, error);
      }
    }
    working = null;
    if (performance.now() > quietUntil) onProgress(null);
  }

  async function recover(job: Job, error: unknown): Promise<void> {
    if (!isStoreDown(error)) {
      const cause = messageOf(error).trim().split("\n").at(-1);
      return console.error(`missiondeck: git's history of ${job.local.root} was not read in full: ${cause}`);
    }
    await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    if (!signal.aborted && !waiting.has(job.project.id)) waiting.set(job.project.id, job);
  }

  return {
    request(project, local, runs) {
      if (signal.aborted) return;
      waiting.set(project.id, { project, local, runs });
      working ??= work();
    },
    get busy() {
      return working !== null;
    },
    async close() {
      closing.abort();
      waiting.clear();
      await working;
    },
  };
}
