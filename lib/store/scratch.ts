import { randomUUID } from "node:crypto";
import pg from "pg";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../workspace/scratch";
import type { Dialect, Store } from "./db";
import { openStore, type StorePlace } from "./open";

/** A server on which tests may create databases. `.ci/run` starts one. */
const TEST_SERVER = process.env.MISSIONDECK_TEST_DATABASE_URL;

/** For tests: `describe.each(TEST_DIALECTS)`. `npm test` says so when PostgreSQL is left out. */
export const TEST_DIALECTS: Dialect[] = TEST_SERVER ? ["sqlite", "postgresql"] : ["sqlite"];

async function onTestServer(sql: string): Promise<void> {
  const client = new pg.Client(TEST_SERVER);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** For tests: an empty place for a store, removed when the test ends. */
export async function scratchPlace(dialect: Dialect): Promise<StorePlace> {
  const dataFolder = scratchFolder();
  if (dialect === "sqlite") return { dataFolder };
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await onTestServer(`CREATE DATABASE ${name}`);
  onTestFinished(() => onTestServer(`DROP DATABASE ${name} WITH (FORCE)`));
  return { dataFolder, databaseUrl: new URL(`/${name}`, TEST_SERVER).href };
}

export async function scratchStore(dialect: Dialect): Promise<Store> {
  const store = await openStore(await scratchPlace(dialect));
  onTestFinished(() => store.close());
  return store;
}
