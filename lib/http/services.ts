import { messageOf } from "../model/failure";
import { Notifier } from "../notify/notifier";
import { Desk } from "../review/desk";
import { recoverWrites } from "../review/recover";
import type { Store } from "../store/db";
import type { ThisMachine } from "../store/machines";
import { recordHistory } from "../sync/history/record";
import { Live } from "../sync/live";
import { Peers } from "../sync/peers";
import { Sync } from "../sync/sync";
import { Timers } from "../sync/timers";
import { Access } from "./access";
import type { Addresses } from "./guard";

export type ServerOptions = Addresses & {
  machine: ThisMachine;
  token: string;
  /** The name on verdicts given with the server's own token. */
  ownerName: string;
  readOnly: boolean;
  poll: boolean;
  demo: boolean;
};

/** What a running server is made of. */
export type Services = {
  options: ServerOptions;
  machineId: string;
  /** Where people reach the server, for links: the public address if there is one. No slash at its end. */
  baseUrl: string;
  store: Store;
  live: Live;
  peers: Peers;
  sync: Sync;
  desk: Desk;
  notifier: Notifier;
  access: Access;
};

/** `imported` resolves when every folder has been checked against the disk. */
export type Running = { services: Services; imported: Promise<void>; stop(): Promise<void> };

const RECORDED_EVERY_MS = 10_000;

export async function startServices(store: Store, options: ServerOptions, localUrl: string): Promise<Running> {
  const { machine, readOnly, poll } = options;
  const machineId = machine.id;
  const baseUrl = options.publicUrl?.origin ?? localUrl;
  const live = new Live(store, machineId);
  const isPublic = options.publicUrl !== null;
  const peers = new Peers(store, { ...machine, publicUrl: isPublic && !readOnly ? baseUrl : undefined }, live);
  const notifier = new Notifier({
    ...{ store, baseUrl, isPublic },
    onChange: () => peers.refresh("soon"),
    onFailure: (error) => live.reportFailure(error),
  });
  const recover: typeof recoverWrites = (root, open) =>
    recoverWrites(root, open).catch((error) => console.error(`missiondeck: ${messageOf(error)}`));
  const observers = [recordHistory, notifier.observe];
  const sync = new Sync({ store, peers, live, machineId, readOnly, poll, recover, observers });
  const desk = new Desk({ store, sync, peers, machineId, onLost: notifier.verdictLost });
  const access = new Access(store, { ...options, machineId });
  const timers = new Timers();

  await peers.start();
  const imported = sync.start().then(async () => {
    notifier.start();
    if (readOnly) return;
    const writeRecorded = () => desk.writeRecorded().catch((error) => live.reportFailure(error));
    peers.onVerdict = () => timers.after("recorded now", 0, writeRecorded);
    peers.onVerdict();
    timers.repeat("recorded", () => RECORDED_EVERY_MS, writeRecorded);
  });
  return {
    services: { options, machineId, baseUrl, store, live, peers, sync, desk, notifier, access },
    imported,
    async stop() {
      for (const part of [timers, peers, live]) part.close();
      await Promise.all([sync.close(), notifier.close()]);
    },
  };
}
