import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../model/failure";
import { packageRoot } from "../workspace/package-root";
import type { Dialect } from "./db";

export type Migration = { name: string; sql: string };

export const MIGRATION_TABLE = "_Migration";

export const CREATE_MIGRATION_TABLE = `CREATE TABLE IF NOT EXISTS "${MIGRATION_TABLE}" (name TEXT PRIMARY KEY)`;

export const migrationsFolder = (dialect: Dialect): string => join(packageRoot(), "prisma", "migrations", dialect);

export function readMigrations(dialect: Dialect): Migration[] {
  const folder = migrationsFolder(dialect);
  return readdirSync(folder)
    .filter((file) => file.endsWith(".sql"))
    .sort()
    .map((file) => ({ name: file.replace(/\.sql$/, ""), sql: readFileSync(join(folder, file), "utf8") }));
}

/** Refuses a store that has a migration which this release does not know. */
export function pendingMigrations(known: Migration[], applied: string[], location: string): Migration[] {
  const unknown = applied.find((name) => !known.some((migration) => migration.name === name));
  if (unknown) {
    throw new Failure(
      "refused",
      `The store at ${location} was written by a newer Missiondeck (it has migration ${unknown}). It was left untouched: upgrade Missiondeck to open it.`,
    );
  }
  return known.filter((migration) => !applied.includes(migration.name));
}

/** Each migration's name goes in first, so a second process fails on it before it changes anything. */
export const scriptOf = (migrations: Migration[]): string =>
  migrations.map(({ name, sql }) => `INSERT INTO "${MIGRATION_TABLE}" VALUES ('${name}');\n${sql}\n`).join("");
