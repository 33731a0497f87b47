import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { version as release } from "../../../package.json";
import { Failure } from "../../model/failure";
import { type Batch, EXPORT_VERSION, KEPT_TABLES, ROWS } from "../../store/transfer/records";

const FORMAT = "missiondeck-export";
const MAX_HEADER_BYTES = 4096;
const BATCH = { rows: 1000, characters: 4_000_000 };

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  release: z.string(),
  machine: z.string(),
});
export type Header = z.infer<typeof headerSchema>;

const lineSchema = z.union([
  z.object({ table: z.enum(KEPT_TABLES), row: z.unknown() }),
  z.object({ sha256: z.string() }),
]);

/** Some readers of lines also end one at the two separators that JSON leaves as they are. */
const lineOf = (value: object): string =>
  `${JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;

/** A header, a line a row, and last the hash of all those lines. */
export async function* exportLines(machine: string, batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  const sum = createHash("sha256");
  const summed = (value: object): string => {
    const line = lineOf(value);
    sum.update(line);
    return line;
  };
  yield summed({ format: FORMAT, version: EXPORT_VERSION, release, machine, exportedAt: new Date().toISOString() });
  for await (const { table, rows } of batches) for (const row of rows) yield summed({ table, row });
  yield lineOf({ sha256: sum.digest("hex") });
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Null when the file is not an export. Reads only its start. */
export async function headerIn(file: string): Promise<Header | null> {
  const [first = ""] = (await text(createReadStream(file, { end: MAX_HEADER_BYTES }))).split("\n");
  return headerSchema.safeParse(parsed(first)).data ?? null;
}

/** Reads the whole file, and refuses one that is not a sound export of a version that this release knows. */
export async function checkExport(file: string): Promise<Header> {
  const header = await headerIn(file);
  if (!header) throw refusal(`${file} is not a file that missiondeck export wrote.`);
  if (header.version > EXPORT_VERSION) {
    throw refusal(`${file} was written by a newer Missiondeck (${header.release}): upgrade to import it.`);
  }
  for await (const _ of batchesIn(file));
  return header;
}

const refusal = (cause: string): Failure => new Failure("refused", `${cause} Nothing was imported.`);

/** Throws after the last batch when the hash differs, so use it within a transaction. */
export async function* batchesIn(file: string): AsyncGenerator<Batch> {
  const damaged = (cause: string) => refusal(`${file} is damaged: ${cause}.`);
  const input = createReadStream(file);
  const sum = createHash("sha256");
  let batch: { table: Batch["table"]; rows: unknown[] } | undefined;
  let [number, characters, ended] = [0, 0, false];
  try {
    for await (const untrimmed of createInterface({ input, crlfDelay: Infinity })) {
      const line = untrimmed.trim();
      if (++number === 1) sum.update(`${line}\n`);
      if (number === 1 || line === "") continue;
      const record = lineSchema.safeParse(parsed(line)).data;
      if (!record || ended) throw damaged(`line ${number} is not one of its records`);
      if ("sha256" in record) {
        if (record.sha256 !== sum.digest("hex")) throw damaged("it has changed since it was written");
        ended = true;
        continue;
      }
      const { table } = record;
      const row = ROWS[table].safeParse(record.row).data;
      if (!row) throw damaged(`line ${number} is not a whole ${table}`);
      sum.update(`${line}\n`);
      if (batch?.table !== table || batch.rows.length >= BATCH.rows || characters >= BATCH.characters) {
        // Each row was parsed by its table's schema.
        if (batch) yield batch as Batch;
        [batch, characters] = [{ table, rows: [] }, 0];
      }
      batch.rows.push(row);
      characters += line.length;
    }
  } finally {
    input.destroy();
  }
  if (!ended) throw damaged("it is cut short");
  if (batch) yield batch as Batch;
}
