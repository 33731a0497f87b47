import type { OfferedAction } from "@/lib/model/action";

/** `lines` is a list of texts, one a line. `json` is whatever has no simpler control. */
export type FieldKind = "text" | "choice" | "number" | "flag" | "lines" | "json";

export type FormField = {
  name: string;
  label: string;
  hint: string | undefined;
  kind: FieldKind;
  required: boolean;
  /** All that a `choice` may be; for a `text`, values to pick from or ignore. */
  options: string[];
  initial: string;
};

type Schema = Record<string, unknown>;

const schemaOf = (value: unknown): Schema => (typeof value === "object" ? { ...value } : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

const KINDS: Record<string, FieldKind> = { string: "text", number: "number", integer: "number", boolean: "flag" };

/** Of a value that may be given in several ways, the form asks for the first. */
function simplest(schema: Schema): Schema {
  const ways = listOf(schema.anyOf ?? schema.oneOf).map(schemaOf);
  return { ...ways.find(({ type }) => type !== "null"), ...schema };
}

function kindOf({ type, items, enum: choices }: Schema): FieldKind {
  if (choices && type === "string") return "choice";
  if (type === "array" && simplest(schemaOf(items)).type === "string") return "lines";
  return KINDS[String([type].flat()[0])] ?? "json";
}

/** "wikiHistory" and "wiki_history" read "Wiki history". */
function labelOf(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function initialOf(kind: FieldKind, fallback: unknown): string {
  if (fallback === undefined || fallback === null) return "";
  return kind === "json" ? JSON.stringify(fallback) : [fallback].flat().join("\n");
}

export function fieldsOf({ input, suggestions }: Pick<OfferedAction, "input" | "suggestions">): FormField[] {
  return Object.entries(schemaOf(input.properties)).map(([name, given]) => {
    const schema = simplest(schemaOf(given));
    const options = suggestions[name]?.length ? suggestions[name] : listOf(schema.enum).map(String);
    const kind = kindOf(schema);
    const required = listOf(input.required).includes(name);
    const sole = required && options.length === 1 ? options[0] : undefined;
    const label = textOf(schema.title) ?? labelOf(name);
    const initial = sole ?? initialOf(kind, schema.default);
    return { name, label, hint: textOf(schema.description), kind, required, options, initial };
  });
}

function parseJson(text: string, { label }: FormField): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${label} is not valid JSON. Check its quotes, commas and brackets.`, { cause });
  }
}

const READERS: Record<FieldKind, (text: string, field: FormField) => unknown> = {
  text: (text) => text,
  choice: (text) => text,
  number: Number,
  flag: (text) => text === "true",
  lines: (text) => text.split("\n").flatMap((line) => line.trim() || []),
  json: parseJson,
};

/** The action's input. An empty field is left out, so that the action's own default and message apply. */
export function inputOf(fields: FormField[], form: FormData): Record<string, unknown> {
  const entries = fields.flatMap((field) => {
    const text = String(form.get(field.name) ?? "");
    return text.trim() === "" ? [] : [[field.name, READERS[field.kind](text, field)]];
  });
  return Object.fromEntries(entries);
}
