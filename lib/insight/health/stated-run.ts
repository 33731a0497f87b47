import type { Reading } from "../../formats/format";
import { request } from "../../formats/request/format";
import { Workbench } from "../../formats/workbench";
import type { Run } from "../../model/run";

// For tests: runs of no format in particular.

export const NOW = new Date("2026-05-04T09:00:00.000Z");

export const minutesAgo = (minutes: number): string => new Date(NOW.getTime() - minutes * 60_000).toISOString();

export const source = { file: "STATE.md", line: 3 };

/** A running run with these facts, whose files changed just now unless `updatedAt` says otherwise. */
export function statedRun({ updatedAt, ...facts }: Partial<Reading> & { updatedAt?: string } = {}): Run {
  const read = (): Reading => ({ title: "Checkout", status: "running", ...facts });
  const changed = new Date(updatedAt ?? NOW);
  return new Workbench({ ...request, read }, source.file, { [source.file]: "" }, changed).run;
}
