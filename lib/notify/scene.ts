import { onTestFinished, vi } from "vitest";
import type { ChannelInput } from "../model/api/channels";
import { Desk } from "../review/desk";
import type { Dialect } from "../store/db";
import { openStore, type StorePlace } from "../store/open";
import { scratchPlace } from "../store/scratch";
import { addFolder } from "../store/settings";
import { Live } from "../sync/live";
import { Peers } from "../sync/peers";
import { Sync } from "../sync/sync";
import { scratchFolder, writeFiles } from "../workspace/scratch";
import { addChannel, describeChannels } from "./channels";
import { type Mock, mockNtfy, mockSlack, mockWebhook } from "./mock-services";
import { Notifier } from "./notifier";

/** The files of a workflow that waits for the review of its draft. */
export const waiting = (project: string, name = "post"): Record<string, string> => ({
  [`${project}/.claude/${name}/draft_v1.md`]: `# ${name}\n`,
  [`${project}/.claude/${name}/workflow_state.json`]: JSON.stringify({
    ...{ workflow_id: name, current_phase: "phase_1", workflow_status: "initialized" },
    ...{ phases_completed: [], human_responses: [] },
  }),
});

/** A server's parts on a real store. Its notifier sends only when told to. */
async function startMachine(place: StorePlace, machineId: string, folder: string, publicUrl?: string) {
  const store = await openStore(place);
  const live = new Live(store, machineId);
  const peers = new Peers(store, { id: machineId, name: machineId, publicUrl }, live);
  const notifier = new Notifier({
    ...{ store, baseUrl: publicUrl ?? "http://127.0.0.1:4700", isPublic: publicUrl !== undefined },
    onChange: () => {},
    onFailure: (error) => Promise.reject(error),
  });
  const observers = [notifier.observe];
  const sync = new Sync({ store, peers, live, machineId, observers, readOnly: false, poll: false, async recover() {} });
  const desk = new Desk({ store, sync, peers, machineId, onLost: notifier.verdictLost });
  let stopping: Promise<void> | undefined;
  const stop = () => {
    for (const part of [peers, live]) part.close();
    stopping ??= sync.close().then(() => store.close());
    return stopping;
  };
  onTestFinished(stop);
  await peers.start();
  await addFolder(store, machineId, folder, "watch");
  await sync.start();
  return { store, sync, desk, notifier, stop };
}

/** For tests: a folder with one idle project, "shop", a machine that serves it, and a clock that can jump. */
export async function scene(dialect: Dialect, files: Record<string, string> = {}) {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const root = scratchFolder({
    "shop/STATE.md": "# State\n\nStatus: Idle\n",
    "shop/.git/HEAD": "ref: refs/heads/main\n",
  });
  writeFiles(root, files);
  const place = await scratchPlace(dialect);
  const it = {
    root,
    ...(await startMachine(place, "laptop", root)),
    /** Changes files as an agent does, and waits until the store has them. */
    async write(changes: Record<string, string | null>) {
      writeFiles(root, changes);
      await it.sync.reload();
    },
    async sendAfter(ms = 0) {
      vi.advanceTimersByTime(ms);
      await it.notifier.sendDue();
    },
    async restart() {
      await it.stop();
      Object.assign(it, await startMachine(place, "laptop", root));
    },
    secondMachine: (publicUrl?: string) => startMachine(place, "build", scratchFolder(), publicUrl),
    async channel(kind: ChannelInput["kind"] = "webhook") {
      const mocks = { slack: mockSlack, ntfy: mockNtfy, webhook: () => mockWebhook(() => added.secret ?? "") };
      const service: Mock = await mocks[kind]();
      onTestFinished(service.close);
      const added = await addChannel(it.store, { kind, url: service.url, topic: "deck" });
      const state = async () => (await describeChannels(it.store)).find(({ id }) => id === added.id);
      return { ...service, id: added.id, state };
    },
  };
  return it;
}
