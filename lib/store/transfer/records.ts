import { z } from "zod";
import type { RowOf, Table } from "../bulk";

/** Raise it when a record changes, and keep reading the versions before. */
export const EXPORT_VERSION = 1;

/** A server makes these again from the files, or they matter only while it runs. */
type Rebuilt = "Gate" | "Checkpoint" | "Outbox";
export type KeptTable = Exclude<Table, Rebuilt>;

/** What belongs to the server that was running, or is worked out from the other columns. */
type LeftOut = { Machine: "publicUrl"; Entry: "terms" };
export type Kept<Name extends KeptTable> = Omit<RowOf<Name>, Name extends keyof LeftOut ? LeftOut[Name] : never>;

const [text, flag] = [z.string(), z.boolean()];
const optional = text.nullable();
const source = { file: optional, line: z.int32().nullable() };

/** In an order in which each row follows those it names. A change to the store's model fails to compile here. */
export const ROWS: { [Name in KeptTable]: z.ZodType<Kept<Name>> } = {
  Machine: z.object({ id: text, name: text, lastSeenAt: text }),
  Folder: z.object({ id: text, machineId: text, path: text, kind: text }),
  Setting: z.object({ name: text, value: text }),
  Token: z.object({ id: text, name: text, hash: text, readOnly: flag, createdAt: text }),
  Channel: z.object({
    ...{ id: text, destination: text, createdAt: text, disabled: flag, busyUntil: text },
    ...{ lastSentAt: optional, lastError: optional },
  }),
  Project: z.object({
    ...{ id: text, machineId: text, root: text, name: text, repository: text, repositoryId: text },
    ...{ branch: optional, hidden: flag },
  }),
  Run: z.object({
    ...{ id: text, projectId: text, path: text, format: text, status: text, percent: z.number(), updatedAt: text },
    ...{ sortTitle: text, words: text, stuck: flag, missing: flag, hidden: flag, retired: flag },
    ...{ summary: text, detail: text },
  }),
  Snooze: z.object({ gateId: text, fingerprint: text, until: optional }),
  Verdict: z.object({
    ...{ id: text, runId: text, gateId: text, gateKey: text, liveGateId: optional, state: text, at: text },
    ...{ dismissed: flag, detail: text, mailbox: optional, shown: text },
  }),
  Blob: z.object({ hash: text, content: text }),
  Snapshot: z.object({ id: text, runId: text, at: text, commit: optional, digest: text, broken: flag, manifest: text }),
  Event: z.object({
    ...{ id: text, runId: text, at: text, position: z.int32(), kind: text, topic: text, guessedAt: optional },
    ...{ commit: optional, subject: text, summary: text, name: optional, phase: optional, ...source },
  }),
  Entry: z.object({
    ...{ id: text, runId: text, kind: text, text, detail: optional, phase: optional, at: optional },
    ...{ resolved: flag, pruned: flag, lastSeenAt: optional, verdictId: optional, ...source },
  }),
  Backfill: z.object({ projectId: text, detail: text }),
};

export const KEPT_TABLES = Object.keys(ROWS) as KeptTable[];

/** Rows of one table, with the texts that the store compresses written out. */
export type Batch<Name extends KeptTable = KeptTable> = { [Each in Name]: { table: Each; rows: Kept<Each>[] } }[Name];

export type Counts = Partial<Record<KeptTable, number>>;

const PACKED: { [Name in KeptTable]?: keyof Kept<Name> } = { Verdict: "shown", Blob: "content", Snapshot: "manifest" };

/** Applies `pack` or `unpack` to the table's compressed column, if it has one. */
export function recoded<Name extends KeptTable>(
  table: Name,
  rows: Kept<Name>[],
  recode: (text: string) => string,
): Kept<Name>[] {
  const column = PACKED[table];
  return column ? rows.map((row) => ({ ...row, [column]: recode(String(row[column])) })) : rows;
}
