import { readFileSync } from "node:fs";

/** @typedef {"sqlite" | "postgresql"} Dialect */

/** @type {Dialect[]} */
export const DIALECTS = ["sqlite", "postgresql"];

/**
 * The schema for a database. The two differ only in their provider and where their client goes.
 * @param {Dialect} dialect
 */
export const schemaFor = (dialect) =>
  readFileSync(new URL("../prisma/schema.prisma", import.meta.url), "utf8")
    .replace('provider = "sqlite"', `provider = "${dialect}"`)
    .replace("../lib/store/generated/sqlite", `./${dialect}`);
