import type { Span } from "./tree";

// Each function changes one stretch of the text, and lays out what it adds as the file does around it.

const splice = (text: string, start: number, end: number, added: string): string =>
  text.slice(0, start) + added + text.slice(end);

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";

const spaceOf = (text: string): string => (/":[^ \n]/.test(text) && !/": /.test(text) ? "" : " ");

/** Whether the container's children stand on lines of their own. An empty one goes by the whole file. */
function isSpread(text: string, container: Span): boolean {
  const first = container.children?.[0];
  return first ? text.slice(container.start, first.lead).includes("\n") : text.trim().includes("\n");
}

/** `indent` is that of the line the value starts on, or null to keep it on that line. */
function print(text: string, value: unknown, indent: string | null): string {
  const unit = /\n([ \t]+)\S/.exec(text)?.[1] ?? "  ";
  const lines = JSON.stringify(value, null, unit);
  if (indent !== null) return lines.replaceAll("\n", `\n${indent}`);
  return spaceOf(text) ? lines.replace(/(,?)\n[ \t]*/g, (_, comma) => comma && ", ") : JSON.stringify(value);
}

export function replaceSpan(text: string, parent: Span, span: Span, value: unknown): string {
  const spread = isSpread(text, span.children?.length ? span : parent);
  return splice(text, span.start, span.end, print(text, value, spread ? indentAt(text, span.lead) : null));
}

/** Adds a last member to an object, or with no key a last item to a list. */
export function addChild(text: string, container: Span, key: string | null, value: unknown): string {
  const spread = isSpread(text, container);
  const last = container.children?.at(-1);
  if (!last) {
    const filled = key === null ? [value] : { [key]: value };
    const indent = spread ? indentAt(text, container.lead) : null;
    return splice(text, container.start, container.end, print(text, filled, indent));
  }
  const indent = indentAt(text, last.lead);
  const oneLine = !spread || (key === null && Boolean(last.children?.length) && !isSpread(text, last));
  const gap = spread ? `\n${indent}` : spaceOf(text);
  const label = key === null ? "" : `${JSON.stringify(key)}:${spaceOf(text)}`;
  return splice(text, last.end, last.end, `,${gap}${label}${print(text, value, oneLine ? null : indent)}`);
}

export function removeChild(text: string, container: Span, child: Span): string {
  const children = container.children ?? [];
  const index = children.indexOf(child);
  const [before, after] = [children[index - 1], children[index + 1]];
  if (after) return splice(text, child.lead, after.lead, "");
  return before ? splice(text, before.end, child.end, "") : splice(text, container.start + 1, container.end - 1, "");
}
