import type { Db } from "./db";
import type { Prisma } from "./generated/sqlite/client";
import { storable } from "./text";

type Models = Prisma.TypeMap["model"];
export type Table = keyof Models;
export type RowOf<Name extends Table> = Models[Name]["payload"]["scalars"];

const ROWS_AT_ONCE = 1000;

/**
 * Inserts rows as one JSON parameter, which is several times faster than `createMany`. A row whose primary key is
 * taken is skipped, or with `replace` (that key's column) overwrites the one that is there.
 */
export async function insertRows<Name extends Table>(
  db: Db,
  table: Name,
  rows: readonly RowOf<Name>[],
  replace?: keyof RowOf<Name> & string,
): Promise<void> {
  const sql = insertion(db, table, rows, replace);
  for (const chunk of chunksOf(rows, ROWS_AT_ONCE)) {
    await (db.writeAhead?.(sql, jsonOf(chunk)) ?? db.prisma.$executeRawUnsafe(sql, jsonOf(chunk)));
  }
}

/** Like `insertRows` without `replace`, and gives the number of rows that were new. */
export async function insertNew<Name extends Table>(
  db: Db,
  table: Name,
  rows: readonly RowOf<Name>[],
): Promise<number> {
  const sql = insertion(db, table, rows);
  let written = 0;
  for (const chunk of chunksOf(rows, ROWS_AT_ONCE)) written += await db.prisma.$executeRawUnsafe(sql, jsonOf(chunk));
  return written;
}

function insertion({ dialect }: Db, table: Table, rows: readonly object[], replace?: string): string {
  const names = Object.keys(rows[0] ?? {});
  const columns = names.map((name) => `"${name}"`).join(", ");
  const source =
    dialect === "sqlite"
      ? `${names.map((name) => `value ->> '${name}'`).join(", ")} FROM json_each(?) WHERE true`
      : `${columns} FROM json_populate_recordset(NULL::"${table}", $1::json)`;
  const updates = names.filter((name) => name !== replace).map((name) => `"${name}" = excluded."${name}"`);
  const conflict = replace ? `("${replace}") DO UPDATE SET ${updates.join(", ")}` : "DO NOTHING";
  return `INSERT INTO "${table}" (${columns}) SELECT ${source} ON CONFLICT ${conflict}`;
}

function jsonOf(rows: readonly unknown[]): string {
  const json = JSON.stringify(rows);
  if (!/\\u(0000|d[89a-f])/.test(json)) return json;
  return JSON.stringify(rows, (_, value) => (typeof value === "string" ? storable(value) : value));
}

/** SQLite takes 999 parameters a statement, so a long list of ids goes in chunks. */
export function* chunksOf<Item>(items: readonly Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
