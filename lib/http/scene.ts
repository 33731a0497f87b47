import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import type { StreamMessage } from "../model/api/overview";
import type { RunSummary } from "../model/api/runs";
import type { Dialect } from "../store/db";
import { openStore } from "../store/open";
import { scratchPlace } from "../store/scratch";
import { addFolder } from "../store/settings";
import { scratchFolder, writeFiles } from "../workspace/scratch";
import { API_PREFIX } from "./api";
import { type Serving, startServer } from "./server";
import type { ServerOptions } from "./services";

type Files = Record<string, string | Uint8Array | null>;

const OPTIONS: ServerOptions = {
  ...{ host: "127.0.0.1", publicUrl: null, machine: { id: "laptop", name: "laptop" } },
  ...{ token: "the-token", ownerName: "founder", readOnly: false, poll: false, demo: false },
};

/** For tests: retries until `check` passes, however busy the machine is. */
export const soon = (check: () => unknown): Promise<unknown> => vi.waitFor(check, { timeout: 30_000, interval: 25 });

/** For tests: the messages of an event stream, each with its id, as they arrive. */
export function heardFrom({ body }: Response): (StreamMessage & { eventId: string })[] {
  const heard: (StreamMessage & { eventId: string })[] = [];
  let unread = "";
  const write = (text: string) => {
    const frames = (unread + text).split("\n\n");
    unread = frames.pop() ?? "";
    for (const [, eventId, data = ""] of frames.join("\n").matchAll(/^id: (.*)\ndata: (.*)$/gm))
      heard.push({ ...JSON.parse(data), eventId });
  };
  // The stream breaks off when its server stops.
  body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write }))
    .catch(() => {});
  return heard;
}

/** For tests: a real server on a real store, serving a folder with these files. */
export async function scene(dialect: Dialect, files: Files, options: Partial<ServerOptions> = {}) {
  const root = scratchFolder(files);
  const store = await openStore(await scratchPlace(dialect));
  await addFolder(store, OPTIONS.machine.id, root, "watch");
  let serving: Serving;
  const start = async () => {
    serving = await startServer(store, { ...OPTIONS, ...options }, 0);
    await serving.imported;
  };
  await start();
  onTestFinished(() => serving.stop().then(() => store.close()));

  const send = (route: string, body?: unknown, headers: Record<string, string> = {}): Promise<Response> => {
    const [method, path] = route.split(" ");
    return fetch(`${serving.url}${API_PREFIX}${path}`, {
      ...{ method, body: typeof body === "object" ? JSON.stringify(body) : (body as string | undefined) },
      headers: { authorization: `Bearer ${OPTIONS.token}`, "content-type": "application/json", ...headers },
    });
  };
  const get = async (path: string) => (await send(`GET ${path}`)).json();
  return {
    ...{ root, store, send, get },
    path: (file: string) => join(root, file),
    write: (changes: Files) => writeFiles(root, changes),
    runs: async (query = ""): Promise<RunSummary[]> => (await get(`/runs?sort=title&limit=500&${query}`)).items,
    /** `meanwhile` runs while the server is off. */
    async restart(meanwhile: () => unknown = () => {}) {
      await serving.stop();
      await meanwhile();
      await start();
    },
  };
}
