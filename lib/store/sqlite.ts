import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { Failure, messageOf } from "../model/failure";
import { codeOf } from "../workspace/system-error";
import { type Store, transactionsOf } from "./db";
import { PrismaClient } from "./generated/sqlite/client";
import { CREATE_MIGRATION_TABLE, MIGRATION_TABLE, type Migration, pendingMigrations, scriptOf } from "./migrations";

type Config = ConstructorParameters<typeof PrismaLibSql>[0];
type Client = ReturnType<PrismaLibSql["createClient"]>;

/**
 * libsql opens a connection for each transaction, which loses the pragmas and frees its descriptors late. The adapter
 * runs nothing else during a transaction, so one connection serves them all.
 */
class OneConnection extends PrismaLibSql {
  override createClient(config: Config): Client {
    const client = super.createClient(config);
    // An empty script rolls back whatever is open.
    const rollback = () => client.executeMultiple("");
    const end = async () => void (await client.execute("COMMIT").finally(rollback));
    return Object.assign(client, {
      async transaction() {
        await client.execute("BEGIN IMMEDIATE");
        return { execute: client.execute.bind(client), commit: end, rollback };
      },
    });
  }
}

export const sqliteConfig = (file: string): Config => ({
  url: pathToFileURL(file).href,
  timeout: 15_000,
  intMode: "bigint",
});

export async function openSqlite(file: string, migrations: Migration[]): Promise<Store> {
  const adapter = new OneConnection(sqliteConfig(file));
  await prepare(adapter, file, migrations);
  const prisma = new PrismaClient({ adapter, errorFormat: "minimal" });
  // A verdict that was acknowledged must outlast a power cut, which WAL's usual setting does not promise.
  await prisma.$executeRawUnsafe("PRAGMA synchronous = FULL");
  return {
    prisma,
    dialect: "sqlite",
    location: file,
    bus: null,
    transaction: transactionsOf(prisma, "sqlite"),
    close: () => prisma.$disconnect(),
  };
}

async function prepare(adapter: OneConnection, file: string, migrations: Migration[]): Promise<void> {
  const damaged = (cause: string) =>
    new Failure(
      "refused",
      `The store at ${file} cannot be used: ${cause}. It was left untouched. Put a backup in its place, or move it away to start afresh.`,
    );
  let client: Client | undefined;
  try {
    client = adapter.createClient(sqliteConfig(file));
    const [check] = await firstColumn(client, "PRAGMA quick_check(1)");
    if (check !== "ok") throw damaged(`it is damaged (${check?.split("\n").at(-1)})`);
    const tables = await firstColumn(client, "SELECT name FROM sqlite_schema WHERE type = 'table'");
    if (tables.length > 0 && !tables.includes(MIGRATION_TABLE)) throw damaged("it is another program's database");
    await migrate(client, file, migrations, tables.length > 0);
  } catch (error) {
    if (/^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error) ?? "")) throw damaged(`it is damaged (${messageOf(error)})`);
    if (error instanceof Failure) throw error;
    throw new Failure("unavailable", `The store at ${file} cannot be opened: ${messageOf(error)}`, { cause: error });
  } finally {
    client?.close();
  }
}

async function migrate(client: Client, file: string, migrations: Migration[], exists: boolean): Promise<void> {
  const readApplied = () => firstColumn(client, `SELECT name FROM "${MIGRATION_TABLE}"`);
  const pending = pendingMigrations(migrations, exists ? await readApplied() : [], file);
  await client.executeMultiple(`PRAGMA journal_mode = WAL; ${CREATE_MIGRATION_TABLE}`);
  if (pending.length === 0) return;
  if (pending.length < migrations.length) {
    const backup = `${file}.before-${pending[0]?.name}`;
    rmSync(backup, { force: true });
    await client.execute({ sql: "VACUUM INTO ?", args: [backup] });
  }
  try {
    // Prisma rebuilds a table by dropping it. Inside the transaction, this pragma would not stop the cascade.
    await client.executeMultiple(`PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE; ${scriptOf(pending)} COMMIT;`);
  } catch (error) {
    const doneByAnother = pendingMigrations(migrations, await readApplied(), file).length === 0;
    if (!doneByAnother) throw error;
  }
}

const firstColumn = async (client: Client, sql: string): Promise<string[]> =>
  (await client.execute(sql)).rows.map((row) => String(row[0]));
