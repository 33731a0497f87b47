import type { Source } from "../../model/source";
import type { Files } from "../files";
import { markdownOf, parseMarkdown } from "../markdown/document";
import { findField } from "../markdown/fields";
import { urlIn } from "../markdown/inline";
import { itemsIn } from "../markdown/lists";
import { nameOf } from "../paths";
import { readInstant } from "../values/dates";

export type QueueItem = {
  /** "PR #9". */
  name: string;
  title: string;
  /** The sections that list it. */
  reasons: string[];
  tier: string | undefined;
  url: string | null;
  since: string | null;
  source: Source;
};

/** The undecided items of the newest daily queue, each once. */
export function readQueue(files: Files, artifacts: readonly string[]): QueueItem[] {
  const queues = artifacts.filter((file) => /^APPROVALS-[\d-]{8,10}\.md$/i.test(nameOf(file)));
  const file = queues.sort((a, b) => nameOf(a).localeCompare(nameOf(b))).at(-1);
  if (!file) return [];
  const document = parseMarkdown(file, files.read(file)?.text ?? "");
  const since = readInstant(findField(document, ["Generated"])?.value);
  const items = new Map<string, QueueItem>();
  for (const section of document.sections) {
    const name = /^(?:PR|Issue) ?#\d+/i.exec(section.title)?.[0];
    if (!name || itemsIn(section).some(({ checked }) => checked)) continue;
    const known = items.get(name);
    const reason = section.parent?.title.replace(/^\d+\. /, "");
    items.set(name, {
      name,
      title: section.title,
      reasons: [...new Set([...(known?.reasons ?? []), ...(reason ? [reason] : [])])],
      tier: known?.tier ?? findField(section, ["Risk Tier"])?.value,
      url: known?.url ?? urlIn(markdownOf(section)),
      since,
      source: known?.source ?? section.source,
    });
  }
  return [...items.values()];
}
