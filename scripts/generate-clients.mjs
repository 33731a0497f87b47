import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { DIALECTS, schemaFor } from "./schemas.mjs";

const FOLDER = join("lib", "store", "generated");

export function generateClients() {
  const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
  // `generate` does not use the schema engine, but downloads it unless this names a file that exists.
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  mkdirSync(FOLDER, { recursive: true });
  for (const dialect of DIALECTS) {
    const schema = join(FOLDER, `${dialect}.prisma`);
    writeFileSync(schema, schemaFor(dialect));
    execFileSync(process.execPath, [prisma, "generate", "--no-hints", "--schema", schema], { env, stdio: "pipe" });
  }
}
