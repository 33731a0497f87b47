import { parseMarkdown } from "./document";

const SECTIONS_LOST = 2;

/**
 * Markdown has no end mark, so a file that was left half-written shows only beside its last whole version: it lacks
 * the line break that ended that one, and stops inside one of its lines or before its last sections.
 */
export function isCutShort(text: string, whole: string): boolean {
  if (text.endsWith("\n") || !whole.endsWith("\n")) return false;
  if (whole.startsWith(text))
    return whole[text.length] !== "\n" || headingsOf(whole.slice(text.length)).length >= SECTIONS_LOST;
  const [left, had] = [headingsOf(text), headingsOf(whole)];
  // The last heading may itself be cut.
  return left.length <= had.length - SECTIONS_LOST && left.every((title, index) => had[index]?.startsWith(title));
}

const headingsOf = (text: string): string[] => parseMarkdown("", text).sections.map(({ title }) => title);
