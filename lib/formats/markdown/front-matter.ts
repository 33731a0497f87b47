import { parseDocument } from "yaml";
import { z } from "zod";
import type { Diagnostic, Source } from "../../model/source";

export type Located = { value: string; source: Source };

export type FrontMatter = {
  /** Every scalar is a string, so "22.10" keeps its zero. Empty when the YAML is invalid. */
  data: Record<string, unknown>;
  /** The scalars by lower-case dotted path, such as "progress.percent". Invalid YAML still gives these, line by line. */
  values: Map<string, Located>;
  /** How many lines of the file it takes. */
  length: number;
};

/** The YAML library is slow on large input, so a larger block is only read line by line. */
const LONGEST_YAML = 64 * 1024;
const DEEPEST_KEY = 4;
const KEY = /^([ \t]*)["']?([\w-]+(?: [\w-]+){0,5})["']? ?:(?:\s|$)/;
const NO_VALUE = /^(?:null|~|[|>][+-]?)?$/i;
const mapping = z.record(z.string(), z.unknown());

function parseYaml(text: string, first: Source, diagnostics: Diagnostic[]): Record<string, unknown> {
  if (text.length > LONGEST_YAML) return {};
  const document = parseDocument(text, {
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  const [error] = document.errors;
  const warn = (cause: string, offset: number): Record<string, unknown> => {
    const line = (first.line ?? 1) + text.slice(0, offset).split("\n").length - 1;
    const message = `This is not valid YAML (${cause}), so it is read line by line. Put values that hold ": " in quotes.`;
    diagnostics.push({ level: "warning", code: "invalid-front-matter", message, source: { ...first, line } });
    return {};
  };
  if (error) return warn(error.message, error.pos[0]);
  try {
    return mapping.safeParse(document.toJS()).data ?? {};
  } catch {
    return warn("an alias cannot be resolved", 0);
  }
}

/** Reads lines of YAML, valid or not. `first` is where they start. */
export function readYaml(
  raws: readonly string[],
  first: Source,
  diagnostics: Diagnostic[],
): Omit<FrontMatter, "length"> {
  const data = parseYaml(raws.join("\n"), first, diagnostics);
  const values = new Map<string, Located>();
  const parents: { indent: number; key: string; parsed: unknown }[] = [];
  for (const [index, raw] of raws.entries()) {
    const [start, indent = "", key = ""] = KEY.exec(raw) ?? [];
    if (!start) continue;
    while ((parents.at(-1)?.indent ?? -1) >= indent.length) parents.pop();
    if (parents.length >= DEEPEST_KEY) continue;
    const parent = parents.length > 0 ? parents.at(-1)?.parsed : data;
    const parsed: unknown = typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined;
    parents.push({ indent: indent.length, key, parsed });
    const typed = raw.slice(start.length).trim();
    const value = typeof parsed === "string" ? parsed.trim() : typed.replace(/^["']|["']$/g, "");
    const path = parents.map((each) => each.key.toLowerCase()).join(".");
    const source = { ...first, line: (first.line ?? 1) + index };
    if (!NO_VALUE.test(value) && !values.has(path)) values.set(path, { value, source });
  }
  return { data, values };
}

/** A comment on a line of its own counts as blank: generators and linters put theirs at the very top. */
function skipBlanks(raws: readonly string[], from: number): number {
  let index = from;
  while (index < raws.length && /^(?:<!--.*-->)?$/.test(raws[index]?.trim() ?? "")) index++;
  return index;
}

/** The index of the line that closes a block opened at `open`, or -1 when no block opens there. */
function blockEnd(raws: readonly string[], open: number): number {
  if (raws[open]?.trim() !== "---") return -1;
  let hasKey = false;
  for (let index = open + 1; index < raws.length; index++) {
    const raw = raws[index] ?? "";
    if (/^(?:---|\.\.\.)\s*$/.test(raw)) return hasKey ? index : -1;
    if (KEY.test(raw)) hasKey = true;
    else if (raw.startsWith("## ") || (!hasKey && !/^\s*(?:#|$)/.test(raw))) return -1;
  }
  return -1;
}

/** Tools that fail to see a block add another above it, so of stacked blocks the first is believed. */
export function readFrontMatter(file: string, raws: readonly string[], diagnostics: Diagnostic[]): FrontMatter {
  const found: FrontMatter = { data: {}, values: new Map(), length: 0 };
  for (let blocks = 0; ; blocks++) {
    const open = skipBlanks(raws, found.length);
    const close = blockEnd(raws, open);
    if (close === -1) return found;
    if (blocks === 0)
      Object.assign(found, readYaml(raws.slice(open + 1, close), { file, line: open + 2 }, diagnostics));
    if (blocks === 1) {
      const message = "There is more than one block of front matter. The first is used; remove the others.";
      diagnostics.push({ level: "warning", code: "stacked-front-matter", message, source: { file, line: open + 1 } });
    }
    found.length = close + 1;
  }
}
