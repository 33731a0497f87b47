import { randomUUID } from "node:crypto";
import { chunksOf } from "../store/bulk";
import type { Store } from "../store/db";
import { HEARTBEAT_MS, type ThisMachine, touchMachine } from "../store/machines";
import type { Live } from "./live";
import { Timers } from "./timers";

type News = { kind: "runs"; ids: string[] } | { kind: "refresh" } | { kind: "verdict" } | { kind: "ping" };

/** A notification holds 8,000 bytes. */
const IDS_A_MESSAGE = 300;
const RETRY_MS = 1000;

/** Tells this server's pages about a change, and through PostgreSQL the other servers' too. */
export class Peers {
  /** Called when a verdict may be waiting for this machine to write it. */
  onVerdict: () => void = () => {};

  private readonly self = randomUUID();
  private hearing = false;
  private readonly timers = new Timers();

  constructor(
    private readonly store: Store,
    private readonly machine: ThisMachine,
    private readonly live: Live,
  ) {}

  async start(): Promise<void> {
    await touchMachine(this.store, this.machine);
    if (!this.store.bus) return;
    await this.beat();
    const pause = () => (this.live.activity.storeError ? RETRY_MS : HEARTBEAT_MS);
    this.timers.repeat("beat", pause, () => this.beat().catch((error) => this.live.reportFailure(error)));
  }

  runsChanged(ids: readonly string[]): void {
    this.live.runsChanged(ids);
    for (const chunk of chunksOf(ids, IDS_A_MESSAGE)) this.send({ kind: "runs", ids: chunk });
  }

  /** Something changed that is not one run's: a setting, a project, many runs. */
  refresh(pace: "now" | "soon" = "now"): void {
    if (pace === "now") this.live.refresh();
    else this.live.refreshSoon();
    this.timers.after("refresh", 200, () => this.send({ kind: "refresh" }));
  }

  verdictRecorded(): void {
    this.send({ kind: "verdict" });
  }

  close(): void {
    this.timers.close();
  }

  // A message that is lost is made up for by the receivers' next beat.
  private send(news: News): void {
    this.store.bus?.send(JSON.stringify({ from: this.self, ...news })).catch(() => {});
  }

  /** A server that did not hear its own last ping has missed messages, and so listens anew and polls. */
  private async beat(): Promise<void> {
    await touchMachine(this.store, this.machine);
    if (!this.hearing) {
      await this.store.bus?.listen(
        (message) => this.receive(message),
        () => this.timers.after("lost", RETRY_MS, () => this.recover()),
      );
      this.live.refresh();
    }
    this.hearing = false;
    this.send({ kind: "ping" });
    this.onVerdict();
  }

  private recover(): void {
    this.hearing = false;
    this.beat().catch((error) => {
      this.live.reportFailure(error);
      this.timers.after("lost", RETRY_MS, () => this.recover());
    });
  }

  private receive(message: string): void {
    const news: News & { from: string } = JSON.parse(message);
    if (news.from === this.self) this.hearing = true;
    else if (news.kind === "runs") this.live.runsChanged(news.ids);
    else if (news.kind === "refresh") this.live.refreshSoon();
    else if (news.kind === "verdict") this.onVerdict();
  }
}
