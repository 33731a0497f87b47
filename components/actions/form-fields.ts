import type { OfferedAction } from "@/lib/model/action";

/**
 * `prose` may run over several lines. `lines` is a list of texts, one a line. `entries` is an object of named groups of
 * fields. `json` is whatever has no simpler control.
 */
export type FieldKind = "text" | "prose" | "choice" | "number" | "flag" | "lines" | "entries" | "json";

export type FormField = {
  name: string;
  label: string;
  hint: string | undefined;
  kind: FieldKind;
  required: boolean;
  /** All that a `choice` may be; for a `text`, values to pick from or ignore; for `entries`, the first names. */
  options: string[];
  initial: string;
  /** Of `entries`: what an entry's name is called, and the fields of each. */
  entry?: { label: string; fields: FormField[] };
};

const LONGEST_LINE = 200;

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

function kindOf(
  { type, items, enum: choices, maxLength, additionalProperties }: Schema,
  suggested: boolean,
): FieldKind {
  if (choices && type === "string") return "choice";
  if (!suggested && Number(maxLength) > LONGEST_LINE) return "prose";
  if (type === "array" && simplest(schemaOf(items)).type === "string") return "lines";
  if (schemaOf(additionalProperties).properties) return "entries";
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
  if (fallback === undefined || fallback === null || kind === "entries") return "";
  return kind === "json" ? JSON.stringify(fallback) : [fallback].flat().join("\n");
}

export function fieldsOf({ input, suggestions }: Pick<OfferedAction, "input" | "suggestions">): FormField[] {
  return Object.entries(schemaOf(input.properties)).map(([name, given]) => {
    const schema = simplest(schemaOf(given));
    const options = suggestions[name]?.length ? suggestions[name] : listOf(schema.enum).map(String);
    const kind = kindOf(schema, options.length > 0);
    const required = listOf(input.required).includes(name);
    const sole = required && options.length === 1 ? options[0] : undefined;
    const label = textOf(schema.title) ?? labelOf(name);
    const initial = sole ?? initialOf(kind, schema.default);
    const entry = kind === "entries" ? entryOf(schema) : undefined;
    return { name, label, hint: textOf(schema.description), kind, required, options, initial, entry };
  });
}

const entryOf = ({ propertyNames, additionalProperties }: Schema): FormField["entry"] => ({
  label: textOf(schemaOf(propertyNames).title) ?? "Name",
  fields: fieldsOf({ input: schemaOf(additionalProperties), suggestions: {} }),
});

/** In the form, each entry's name is one more value of the field, and the entry's own fields are named like this. */
export const entryFieldsOf = ({ name, entry }: FormField, index: number): FormField[] =>
  entry?.fields.map((field) => ({ ...field, name: `${name}.${index}.${field.name}` })) ?? [];

function parseJson(text: string, { label }: FormField): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${label} is not valid JSON. Check its quotes, commas and brackets.`, { cause });
  }
}

const READERS: Record<Exclude<FieldKind, "entries">, (text: string, field: FormField) => unknown> = {
  prose: (text) => text,
  text: (text) => text,
  choice: (text) => text,
  number: Number,
  flag: (text) => text === "true",
  lines: (text) => text.split("\n").flatMap((line) => line.trim() || []),
  json: parseJson,
};

function entriesOf(field: FormField, form: FormData): unknown {
  const entries = form.getAll(field.name).flatMap((name, index) => {
    const values = inputOf(field.entry?.fields ?? [], form, `${field.name}.${index}.`);
    if (Object.keys(values).length === 0) return [];
    if (String(name).trim() === "") throw new Error(`${field.label}: fill in ${field.entry?.label} for each.`);
    return [[String(name).trim(), values]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The action's input. An empty field is left out, so that the action's own default and message apply. */
export function inputOf(fields: FormField[], form: FormData, prefix = ""): Record<string, unknown> {
  const read = (field: FormField): unknown => {
    if (field.kind === "entries") return entriesOf(field, form);
    const text = String(form.get(prefix + field.name) ?? "");
    return text.trim() === "" ? undefined : READERS[field.kind](text, field);
  };
  return Object.fromEntries(
    fields.map((field) => [field.name, read(field)]).filter(([, value]) => value !== undefined),
  );
}

/** A refusal names each field as the command line does; a form calls it by its label. */
export const withLabels = (message: string, fields: FormField[]): string =>
  message.replace(/(?<=^|; )\w+(?=[:.]\S* )/g, (name) => fields.find((field) => field.name === name)?.label ?? name);
