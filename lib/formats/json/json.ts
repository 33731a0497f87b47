import type { Diagnostic, Source } from "../../model/source";
import { dateProblem, readInstant } from "../values/dates";
import { childOf, type Span } from "./tree";

export type JsonPath = readonly (string | number)[];

type Origin = { file: string; text: string; diagnostics: Diagnostic[] };

const TRUTHS = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0"].map((word) => [word, false] as const),
]);

const INDEXES = new WeakMap<Span, Map<string | null, string | number | null>>();

const holdsValue = (span: Span | undefined): boolean => span !== undefined && span.scalar !== null;

/** "In Progress.", "in-progress" and "🔄 IN_PROGRESS" are one word. */
export const wordOf = (text: string): string =>
  /^[a-z][a-z_]*$/.test(text)
    ? text
    : text
        .normalize("NFKC")
        .trim()
        .toLowerCase()
        .replace(/^[^\p{L}\p{N}]{1,4}(?=\p{L})|(?<=\p{L})[.!]$/gu, "")
        .replace(/[\s-]+/g, "_");

/** A key as a label: "auth_approach" is "Auth approach". */
export const labelOf = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

/**
 * A place in a JSON file, which may hold nothing. No accessor throws: a missing or null value gives null or an empty
 * list, and so does one of the wrong kind, which also adds a warning at its line.
 */
export class Json {
  constructor(
    private readonly origin: Origin,
    private readonly span: Span | undefined,
    private readonly parent?: Json,
    /** The key or index under which it stands. */
    readonly key: string | number = "",
  ) {}

  get(...path: JsonPath): Json {
    let at: Json = this;
    for (const key of path) at = new Json(this.origin, childOf(at.span, key), at, key);
    return at;
  }

  /** The first of these members that has a value. */
  first(...keys: [string, ...string[]]): Json {
    return this.get(keys.find((key) => holdsValue(childOf(this.span, key))) ?? keys[0]);
  }

  /** False for null too. */
  get exists(): boolean {
    return holdsValue(this.span);
  }

  get isObject(): boolean {
    return this.span?.members !== undefined;
  }

  get isList(): boolean {
    return this.span?.children !== undefined && !this.isObject;
  }

  get path(): JsonPath {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** For a missing value, that of the nearest one around it. */
  get source(): Source {
    if (!this.span) return this.parent?.source ?? { file: this.origin.file };
    return { file: this.origin.file, line: this.span.line };
  }

  /** As `JSON.parse` gives it; undefined when missing. */
  get value(): unknown {
    return this.span && JSON.parse(this.written);
  }

  /** Trimmed, and null when blank. A number keeps its spelling, so 22.10 is not 22.1. */
  text(): string | null {
    if (!this.exists) return null;
    if (this.span?.children) return this.skip("text");
    return (typeof this.span?.scalar === "string" ? this.span.scalar.trim() : this.written) || null;
  }

  /** Takes "3", "1,200" and "60%" too. */
  number(): number | null {
    return this.convert("a number", (text) => {
      const number = Number(text.replace(/(?<=\d),(?=\d{3}\b)|(?<=\d) ?%$/g, ""));
      return Number.isFinite(number) ? number : null;
    });
  }

  boolean(): boolean | null {
    return this.convert("true or false", (text) => TRUTHS.get(wordOf(text)));
  }

  instant(): string | null {
    const text = this.text();
    const instant = readInstant(text);
    if (text === null || instant) return instant;
    const problem = dateProblem(text, this.source);
    return problem ? this.warn(problem) : this.skip("a date");
  }

  /** The text in lower case with underscores. */
  word(): string | null {
    return this.convert("text", wordOf);
  }

  /** What the table has for the word. Its keys are in lower case with underscores. */
  choice<Value>(table: Readonly<Record<string, Value>>): Value | null {
    const word = this.word();
    if (word === null) return null;
    return Object.hasOwn(table, word) ? (table[word] ?? null) : this.skip(`one of ${Object.keys(table).join(", ")}`);
  }

  /** Without nulls. A lone value counts as a list of one. */
  items(): Json[] {
    if (!this.isList) return this.exists && this.span?.children?.length !== 0 && this.span?.scalar !== "" ? [this] : [];
    return (this.span?.children ?? []).map((_, index) => this.get(index)).filter((item) => item.exists);
  }

  /** The items' ids, each with its item's place. Worked out once, as many readers search one shared list. */
  get ids(): ReadonlyMap<string | null, string | number | null> {
    if (!this.span) return new Map();
    const known =
      INDEXES.get(this.span) ?? new Map(this.items().map((item) => [item.id(), item === this ? null : item.key]));
    INDEXES.set(this.span, known);
    return known;
  }

  /** The item that is this id, or has it as its `id`. */
  itemWithId(id: string | null): Json | undefined {
    const key = this.ids.get(id);
    return key === undefined ? undefined : key === null ? this : this.get(key);
  }

  /** An object's `id`, or a bare value, which agents write in its place. */
  id(): string | null {
    return (this.isObject ? this.get("id") : this).text();
  }

  texts(): string[] {
    return this.items()
      .map((item) => item.text())
      .filter((text) => text !== null);
  }

  /** An object's members in the file's order, without nulls. */
  entries(): [string, Json][] {
    if (this.exists && !this.isObject && this.span?.children?.length !== 0) this.skip("an object");
    const entries: [string, Json][] = [];
    this.span?.members?.forEach((span, key) => {
      if (holdsValue(span)) entries.push([key, new Json(this.origin, span, this, key)]);
    });
    return entries;
  }

  /** A value of any shape as a line for people: "tests: 12, branches: a, b". Empty when there is none. */
  summary(): string {
    if (!this.isList && !this.isObject) return this.text() ?? "";
    const parts = this.isList
      ? this.items().map((item) => item.summary())
      : this.entries().map(([key, member]) => {
          const value = member.summary();
          return value && `${key.replaceAll("_", " ")}: ${value}`;
        });
    return parts.filter(Boolean).join(", ");
  }

  /** Warns, once, that the value is not what was expected. */
  skip(expected: string): null {
    const shown = this.written.slice(0, 60).replace(/\s+/g, " ");
    const message = `${this.path.join(".") || "The file"} was skipped: ${shown} is not ${expected}.`;
    return this.warn({ level: "warning", code: "skipped-value", message, source: this.source });
  }

  private warn(diagnostic: Diagnostic): null {
    const { diagnostics } = this.origin;
    const repeats = ({ message, source }: Diagnostic) =>
      message === diagnostic.message &&
      source.file === diagnostic.source.file &&
      source.line === diagnostic.source.line;
    // Looking back a short way only keeps a file full of faults linear.
    if (!diagnostics.slice(-20).some(repeats)) diagnostics.push(diagnostic);
    return null;
  }

  private get written(): string {
    return this.span ? this.origin.text.slice(this.span.start, this.span.end) : "";
  }

  private convert<Value>(expected: string, read: (text: string) => Value | null | undefined): Value | null {
    const text = this.span?.children ? this.skip(expected) : this.text();
    return text === null ? null : (read(text) ?? this.skip(expected));
  }
}
