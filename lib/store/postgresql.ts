import { Socket } from "node:net";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { Failure, messageOf } from "../model/failure";
import { codeOf } from "../workspace/system-error";
import { type Bus, type Store, transactionsOf } from "./db";
import { PrismaClient } from "./generated/postgresql/client";
import type { PrismaClient as CommonClient } from "./generated/sqlite/client";
import { HEARTBEAT_MS } from "./machines";
import { CREATE_MIGRATION_TABLE, MIGRATION_TABLE, type Migration, pendingMigrations, scriptOf } from "./migrations";

const CHANNEL = "missiondeck";

// A connection that breaks says so here and to the query that was using it; the query's caller retries.
const ignore = (): void => {};

/** No sound connection is quiet for this long: the pool ends idle ones sooner, and the listener hears each heartbeat. */
const SILENCE_MS = 2 * HEARTBEAT_MS;

/**
 * A laptop that sleeps or changes its network leaves connections that nobody closes. Without these limits a query on
 * one would wait for many minutes, and PostgreSQL would keep its transaction's locks for hours.
 */
const GIVING_UP_ON_SILENCE: pg.PoolConfig = {
  stream() {
    const socket = new Socket();
    const silent = () => Object.assign(new Error("The database has stopped answering."), { code: "ETIMEDOUT" });
    return socket.setTimeout(SILENCE_MS, () => socket.destroy(silent()));
  },
  // A pooler in between refuses these among the parameters of a connection.
  onConnect: (client) =>
    client.query(`SET idle_in_transaction_session_timeout = ${SILENCE_MS}; SET statement_timeout = ${2 * SILENCE_MS}`),
};

export async function openPostgresql(url: URL, migrations: Migration[], serving: boolean): Promise<Store> {
  const location = `${url.host}${url.pathname}`;
  const patient = { connectionString: url.href, connectionTimeoutMillis: 5000, keepAlive: true };
  try {
    await migrate(new pg.Client(patient).on("error", ignore), migrations, location);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = messageOf(error) || codeOf(error);
    throw new Failure("unavailable", `PostgreSQL at ${location} cannot be used: ${cause}`, { cause: error });
  }
  const config = { ...patient, ...(serving && GIVING_UP_ON_SILENCE) };
  const pool = new pg.Pool({ ...config, max: 8, idleTimeoutMillis: SILENCE_MS - 5000 }).on("error", ignore);
  pool.on("connect", (client) => client.on("error", ignore));
  // Both clients are generated from one schema, so the queries are typed against one of them.
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool), errorFormat: "minimal" }) as unknown as CommonClient;

  let listener: pg.Client | undefined;
  const bus: Bus = {
    send: async (message) => void (await pool.query("SELECT pg_notify($1, $2)", [CHANNEL, message])),
    async listen(onMessage, onLost) {
      void listener?.end();
      const client = new pg.Client(config).on("error", onLost);
      listener = client.on("notification", ({ payload }) => onMessage(payload ?? ""));
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
    },
  };
  return {
    prisma,
    dialect: "postgresql",
    location,
    bus,
    transaction: transactionsOf(prisma, { dialect: "postgresql" }),
    async close() {
      await Promise.all([listener?.end(), prisma.$disconnect()]);
      await pool.end();
    },
  };
}

async function migrate(client: pg.Client, migrations: Migration[], location: string): Promise<void> {
  await client.connect();
  const names = async (sql: string) => (await client.query<{ name: string }>(sql)).rows.map((row) => row.name);
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('${CHANNEL}')); ${CREATE_MIGRATION_TABLE}`);
    const applied = await names(`SELECT name FROM "${MIGRATION_TABLE}"`);
    const pending = pendingMigrations(migrations, applied, location);
    if (applied.length > 0 && pending.length > 0) {
      const backup = pg.escapeIdentifier(`missiondeck_before_${pending[0]?.name}`);
      await client.query(`CREATE SCHEMA ${backup}`);
      const tables = await names("SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()");
      const ours = tables.filter((table) => migrations.some(({ sql }) => sql.includes(`CREATE TABLE "${table}"`)));
      for (const table of [MIGRATION_TABLE, ...ours].map(pg.escapeIdentifier)) {
        await client.query(`CREATE TABLE ${backup}.${table} AS TABLE ${table}`);
      }
    }
    await client.query(`${scriptOf(pending)} COMMIT`);
  } finally {
    // Ending the connection also rolls back a migration that failed.
    await client.end();
  }
}
