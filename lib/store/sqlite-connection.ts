import { Worker } from "node:worker_threads";
import type { Order, Reply, Result } from "./sqlite-thread.mjs";

const WRITES_AHEAD = 32;

type Waiter = { resolve(result: Result): void; reject(error: unknown): void };

/**
 * One connection, in a thread of its own: pages are answered while SQLite syncs, and an import reads files on one core
 * while it is stored on another. It has the methods that Prisma's libsql adapter calls.
 */
export class SqliteConnection {
  private readonly thread: Worker;
  private readonly waiters: Waiter[] = [];
  private readonly writesAhead: Promise<unknown>[] = [];
  private readonly exited: Promise<unknown>;
  private ended: Error | null = null;

  constructor(file: string) {
    // A small young generation keeps the thread's memory at a few megabytes.
    const options = { workerData: file, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 4 } };
    this.thread = new Worker(new URL("./sqlite-thread.mjs", import.meta.url), options);
    this.exited = new Promise((resolve) => this.thread.on("exit", resolve));
    this.thread.on("message", (reply: Reply) => {
      const waiter = this.waiters.shift();
      if ("result" in reply) waiter?.resolve(reply.result);
      else waiter?.reject(Object.assign(new Error(reply.fault.message), reply.fault));
    });
    this.thread.on("error", (error) => {
      this.ended = error;
      for (const waiter of this.waiters.splice(0)) waiter.reject(error);
    });
  }

  readonly execute = ({ sql, args = [] }: { sql: string; args?: unknown[] }): Promise<Result> =>
    this.send({ kind: "statement", sql, args });

  readonly executeMultiple = (sql: string): Promise<unknown> => this.send({ kind: "script", sql });

  readonly rollback = (): Promise<unknown> => this.send({ kind: "rollback" });

  /** The adapter runs nothing else until the transaction has ended. */
  async transaction() {
    await this.executeMultiple("BEGIN IMMEDIATE");
    const { execute, rollback } = this;
    const commit = () => this.executeMultiple("COMMIT").catch((error) => rollback().then(() => Promise.reject(error)));
    return { execute, commit, rollback };
  }

  /** In a transaction, a write that is not waited for. If it fails, so do the statements after it and the commit. */
  readonly writeAhead = async (sql: string, args: unknown[]): Promise<void> => {
    this.writesAhead.push(this.send({ kind: "ahead", sql, args }).catch(() => {}));
    if (this.writesAhead.length > WRITES_AHEAD) await this.writesAhead.shift();
  };

  async close(): Promise<void> {
    this.send({ kind: "close" }).catch(() => {});
    this.ended ??= new Error("The store is closed.");
    await this.exited;
  }

  private send(order: Order): Promise<Result> {
    if (this.ended) return Promise.reject(this.ended);
    this.thread.postMessage(order);
    return new Promise((resolve, reject) => this.waiters.push({ resolve, reject }));
  }
}
