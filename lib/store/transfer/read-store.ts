import type { Db, Store } from "../db";
import { unpack } from "../text";
import { type Batch, KEPT_TABLES, type KeptTable, ROWS, recoded } from "./records";

const KEYS: Partial<Record<KeptTable, string>> = {
  Setting: "name",
  Snooze: "gateId",
  Blob: "hash",
  Backfill: "projectId",
};

/** A row may hold a file of 5 MB. */
const ROWS_A_PAGE = 100;

type Model = { findMany(query: object): Promise<Record<string, unknown>[]> };

async function* batchesOf({ prisma }: Db): AsyncGenerator<Batch> {
  for (const table of KEPT_TABLES) {
    // The models differ in their types, and not in this one query.
    const model = prisma[table.toLowerCase() as Lowercase<KeptTable>] as Model;
    const key = KEYS[table] ?? "id";
    for (let where = {}; ; ) {
      const page = await model.findMany({ where, orderBy: { [key]: "asc" }, take: ROWS_A_PAGE });
      const rows = page.map((row) => ROWS[table].parse(row));
      if (rows.length > 0) yield { table, rows: recoded(table, rows, unpack) } as Batch;
      if (rows.length < ROWS_A_PAGE) break;
      where = { [key]: { gt: page.at(-1)?.[key] } };
    }
  }
}

/** Hands over all that cannot be rebuilt, as it stood at one instant. A server may go on writing meanwhile. */
export async function readStore<Result>(
  store: Store,
  take: (batches: AsyncIterable<Batch>) => Promise<Result>,
): Promise<Result> {
  if (store.dialect === "postgresql") {
    return store.transaction(async (db) => {
      await db.prisma.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY`;
      return take(batchesOf(db));
    });
  }
  // The store's own transactions take SQLite's write lock.
  await store.prisma.$executeRaw`BEGIN DEFERRED`;
  return take(batchesOf(store)).finally(() => store.prisma.$executeRaw`ROLLBACK`);
}
