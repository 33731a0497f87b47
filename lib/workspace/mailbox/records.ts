import type { z } from "zod";
import type { Files } from "../../formats/files";
import { Failure } from "../../model/failure";
import { writeMailboxFile } from "./mailbox";

const VERSION = 1;

export function recordFile(folder: string, id: string): string {
  if (!/^[\w-]{1,100}$/.test(id)) throw new Failure("invalid", "An id has only letters, digits, - and _.");
  return `${folder}/${id}.json`;
}

/** Null for text that is damaged or of another version. */
export function parseRecord<Value>(text: string | undefined, schema: z.ZodType<Value>): Value | null {
  try {
    const value = JSON.parse(text ?? "");
    return value.version === VERSION ? schema.parse(value) : null;
  } catch {
    return null;
  }
}

export const recordText = (value: object): string => `${JSON.stringify({ version: VERSION, ...value }, null, 2)}\n`;

export function writeRecord(root: string, folder: string, record: { id: string }): void {
  writeMailboxFile(root, recordFile(folder, record.id), recordText(record));
}

export const oldestFirst = (a: { at: string }, b: { at: string }): number => Date.parse(a.at) - Date.parse(b.at);

/** The records of a folder that has one file for each, named by its id. Oldest first. */
export function readRecords<Value extends { id: string; at: string }>(
  files: Files,
  folder: string,
  schema: z.ZodType<Value>,
): Value[] {
  const records = files.list(folder).flatMap(({ name }) => {
    const record = name.endsWith(".json") ? parseRecord(files.read(`${folder}/${name}`)?.text, schema) : null;
    return record && name === `${record.id}.json` ? [record] : [];
  });
  return records.sort(oldestFirst);
}
