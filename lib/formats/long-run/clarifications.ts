import type { Diagnostic } from "../../model/source";
import type { Files } from "../files";
import { type Markdown, markdownOf, narrow, parseMarkdown, type Span } from "../markdown/document";
import { type Field, fieldsIn } from "../markdown/fields";
import { keyOf } from "../markdown/inline";
import { bodyOf, lastLineOf } from "../markdown/sections";
import { sibling } from "../paths";
import { readInstantAt } from "../values/dates";
import { isPlaceholder } from "../values/placeholders";
import { readCount } from "./figures";

export type Clarification = {
  /** The heading above it. */
  topic: string;
  plan: number | null;
  /** Markdown, with the lines that continue it. */
  text: string;
  askedAt: string | null;
  pending: boolean;
  question: Field;
  status: Field | undefined;
  response: Field | undefined;
  span: Span;
};

const LABELS = ["asked", "question", "status", "response"];

/** One heading may have several questions. A label that comes again starts the next. */
function entriesOf(body: Span): Map<string, Field>[] {
  const entries: Map<string, Field>[] = [];
  for (const field of fieldsIn(body).filter(({ key }) => LABELS.includes(key))) {
    const last = entries.at(-1);
    if (last && !last.has(field.key)) last.set(field.key, field);
    else entries.push(new Map([[field.key, field]]));
  }
  return entries;
}

const linesIn = (entry: Map<string, Field>): number[] => [...entry.values()].map(({ line }) => line.number);

export function readClarifications(
  files: Files,
  path: string,
  diagnostics: Diagnostic[] = [],
): { document: Markdown; all: Clarification[] } {
  const file = sibling(path, "clarifications.md");
  const document = parseMarkdown(file, files.read(file)?.text ?? "");
  diagnostics.push(...document.diagnostics);
  const all = [{ ...document, title: "" }, ...document.sections].flatMap((section) => {
    const body = bodyOf(section);
    return entriesOf(body).flatMap((entry, index, entries): Clarification[] => {
      const [asked, question, status, response] = LABELS.map((label) => entry.get(label));
      const following = entries[index + 1];
      const span = narrow(body, Math.min(...linesIn(entry)), following ? Math.min(...linesIn(following)) - 1 : body.to);
      const whole = ({ raw, line }: Field): string => {
        const end = Math.min(span.to + 1, ...linesIn(entry).filter((number) => number > line.number));
        const below = narrow(span, line.number + 1, end - 1);
        return `${raw}\n${markdownOf(narrow(below, below.from, lastLineOf(below)))}`.trim();
      };
      if (!question || isPlaceholder(whole(question))) return [];
      const pending = status
        ? /^(?:pending|open|waiting|unanswered)/.test(keyOf(status.value))
        : !response || isPlaceholder(whole(response));
      const askedAt = asked ? readInstantAt(asked.value, asked.source, diagnostics) : null;
      const plan = readCount(/(?:group|plan) \d+/i.exec(section.title)?.[0]).count;
      return [
        { topic: section.title, plan, text: whole(question), askedAt, pending, question, status, response, span },
      ];
    });
  });
  return { document, all };
}
