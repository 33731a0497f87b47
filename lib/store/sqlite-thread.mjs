// The thread that holds the SQLite connection. It answers each order in turn.
// Node starts a thread from a file as it is, so this one is JavaScript.
import { parentPort, workerData } from "node:worker_threads";
import Database from "libsql";

/**
 * @typedef {{ kind: "statement" | "ahead", sql: string, args: unknown[] } | { kind: "script", sql: string }
 *   | { kind: "rollback" | "close" }} Order
 * @typedef {{ columns: string[], columnTypes: string[], rows: unknown[][], rowsAffected: number }} Result
 * @typedef {{ message: string, code?: string, rawCode?: number }} Fault
 * @typedef {{ result: Result } | { fault: Fault }} Reply
 */

const BUSY_MS = 15_000;
const KEPT_STATEMENTS = 200;

/** @type {Result} */
const NOTHING = { columns: [], columnTypes: [], rows: [], rowsAffected: 0 };

const database = new Database(workerData, { timeout: BUSY_MS });

/** @type {Map<string, (args: unknown[]) => Result>} */
const prepared = new Map();

/**
 * Why a write that nobody waited for has failed. The rest of its transaction fails with it.
 * @type {unknown}
 */
let doom = null;

/** @param {string} sql */
function prepare(sql) {
  const statement = database.prepare(sql).safeIntegers(true);
  const described = statement.columns();
  const shape = { columns: described.map(({ name }) => name), columnTypes: described.map(({ type }) => type ?? "") };
  /** @type {(args: unknown[]) => Result} */
  const run = (args) =>
    described.length > 0
      ? { ...NOTHING, ...shape, rows: /** @type {unknown[][]} */ (statement.raw(true).all(args)) }
      : { ...NOTHING, rowsAffected: statement.run(args).changes };
  if (prepared.size === KEPT_STATEMENTS) prepared.clear();
  prepared.set(sql, run);
  return run;
}

/** @param {Order} order */
function carryOut(order) {
  if (order.kind === "rollback") {
    doom = null;
    if (database.inTransaction) database.exec("ROLLBACK");
  } else if (order.kind === "close") {
    database.close();
  } else if (doom) {
    throw doom;
  } else if (order.kind === "script") {
    database.exec(order.sql);
  } else if ("args" in order) {
    const args = order.args.map((value) => (typeof value === "boolean" ? BigInt(value) : value));
    return (prepared.get(order.sql) ?? prepare(order.sql))(args);
  }
  return NOTHING;
}

parentPort?.on("message", (/** @type {Order} */ order) => {
  try {
    parentPort?.postMessage({ result: carryOut(order) });
  } catch (error) {
    if (order.kind === "ahead") doom = error;
    const { message, code, rawCode } = /** @type {Fault} */ (error);
    parentPort?.postMessage({ fault: { message, code, rawCode } });
  }
  if (order.kind === "close") parentPort?.close();
});
