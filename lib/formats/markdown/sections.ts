import { linesOf, type Markdown, narrow, type Section, type Span } from "./document";
import { keyOf } from "./inline";

/** Names in any case and punctuation, best first. A pattern is tried on the key: lower-case words and single spaces. */
export type Aliases = readonly (string | RegExp)[];

const NUMBERING = /^(?:\d+ ){1,3}(?=\D)/;

/** The things whose key is one of the aliases, best alias first; then, if `suffixed`, those whose key starts with one. */
export function rankByAlias<Thing extends { key: string }>(
  things: readonly Thing[],
  aliases: Aliases,
  suffixed: boolean,
): Thing[] {
  const exact: Thing[] = [];
  const longer: Thing[] = [];
  for (const alias of things.length > 0 ? aliases : []) {
    const wanted = typeof alias === "string" ? keyOf(alias) : alias;
    for (const thing of things) {
      const key = suffixed ? thing.key.replace(NUMBERING, "") : thing.key;
      if (typeof wanted === "string" ? key === wanted : wanted.test(key)) exact.push(thing);
      else if (suffixed && typeof wanted === "string" && key.startsWith(`${wanted} `)) longer.push(thing);
    }
  }
  return [...new Set([...exact, ...longer])];
}

const inside = (document: Markdown, within: Span): Section[] =>
  document.sections.filter(({ source }) => source.line >= within.from && source.line <= within.to);

/** The best match. A heading may be numbered or have a suffix: "Decisions" finds "3. Decisions (v2)". */
export const findSection = (document: Markdown, aliases: Aliases, within: Span = document): Section | null =>
  rankByAlias(inside(document, within), aliases, true)[0] ?? null;

/** Every match that is not inside another, in the file's order. */
export function findSections(document: Markdown, aliases: Aliases, within: Span = document): Section[] {
  const matches = rankByAlias(inside(document, within), aliases, true).sort((a, b) => a.from - b.from);
  let reached = 0;
  return matches.filter((section) => {
    if (section.source.line <= reached) return false;
    reached = section.to;
    return true;
  });
}

/** The span down to its first heading. */
export function bodyOf(span: Span): Span {
  let to = span.from - 1;
  while (to < span.to && span.lines[to]?.kind !== "heading") to++;
  return narrow(span, span.from, to);
}

/** The number of the span's last line that is neither blank nor a divider, or of the line above an empty span. */
export const lastLineOf = (span: Span): number =>
  linesOf(span).findLast((line) => line.kind !== "blank" && line.kind !== "rule")?.number ?? span.from - 1;
