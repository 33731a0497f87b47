import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { MAX_JSON_DEPTH } from "../../model/limits";
import { BrokenFile } from "../files";

/** A value and where it stands in the text. */
export type Span = {
  /** Where the value's key starts, or the value itself in a list. */
  lead: number;
  start: number;
  end: number;
  line: number;
  key?: string;
  scalar?: string | number | boolean | null;
  /** A list's items or an object's members, in the file's order and with any repeated key. */
  children?: Span[];
  /** An object's members. Of a repeated key the last counts, as it does for `JSON.parse`. */
  members?: Map<string, Span>;
};

export type Tree = { root: Span; repeated: Span[] };

const CAUSES: Record<string, string> = {
  InvalidSymbol: "there is text outside double quotes",
  InvalidNumberFormat: "a number is malformed",
  PropertyNameExpected: "a key in double quotes is expected (is there a comma too many?)",
  ValueExpected: "a value is expected (is there a comma too many?)",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "more text follows the end of the value",
  InvalidCommentToken: "JSON has no comments",
  UnexpectedEndOfComment: "JSON has no comments",
  UnexpectedEndOfString: "a string has no closing quote",
  UnexpectedEndOfNumber: "a number is cut short",
  InvalidUnicode: "a \\u escape is malformed",
  InvalidEscapeCharacter: "a backslash starts no valid escape",
  InvalidCharacter: "a string holds a raw control character",
};

/** Faults that are plain from how the text at that place begins. */
const OPENINGS: [RegExp, string][] = [
  [/^<{7}/, "it has a merge conflict"],
  [/^```/, "it is wrapped in a Markdown code fence"],
  [/^['“‘]/, "JSON takes only straight double quotes"],
  [/^(?:NaN|-?Infinity|undefined|None|True|False)\b/, "the only bare words in JSON are true, false and null"],
];

function causeOf(text: string, code: ParseErrorCode, offset: number): string {
  if (text.trim() === "") return "the file is empty";
  const known = OPENINGS.find(([opening]) => opening.test(text.slice(offset, offset + 10)));
  if (known) return known[1];
  return text.slice(offset).trim() === ""
    ? "it ends too early, as a half-written file does"
    : (CAUSES[printParseErrorCode(code)] ?? "it is malformed");
}

/** Strict. It stops at the first fault and at the depth limit, so the parser never recurses further than that. */
export function parseTree(text: string, file: string): Tree {
  const top: Span = { lead: 0, start: 0, end: 0, line: 1, children: [] };
  const open = [top];
  const repeated: Span[] = [];
  let member: { key: string; lead: number; line: number } | undefined;

  const add = (start: number, end: number, row: number): Span => {
    const parent = open.at(-1) ?? top;
    const { key, lead = start, line = row + 1 } = member ?? {};
    // Every span has every field, so that the engine sees one shape.
    const span: Span = { lead, start, end, line, key, scalar: undefined, children: undefined, members: undefined };
    parent.children?.push(span);
    if (member && parent.members?.has(member.key)) repeated.push(span);
    if (member) parent.members?.set(member.key, span);
    member = undefined;
    return span;
  };
  const begin = (start: number, row: number, members?: Span["members"]): void => {
    if (open.length > MAX_JSON_DEPTH) {
      const message = `${file} is nested more than ${MAX_JSON_DEPTH} deep, which is the limit.`;
      throw new BrokenFile("too-deep", message, { file, line: row + 1 });
    }
    const span = add(start, start, row);
    span.children = [];
    span.members = members;
    open.push(span);
  };
  const end = (offset: number): void => {
    (open.pop() ?? top).end = offset + 1;
  };
  const fail = (code: ParseErrorCode, offset: number, _length: number, row: number): never => {
    const message = `${file} is not valid JSON at line ${row + 1}: ${causeOf(text, code, offset)}.`;
    throw new BrokenFile("invalid-json", message, { file, line: row + 1 });
  };
  visit(
    text,
    {
      onObjectBegin: (offset, _length, row) => begin(offset, row, new Map()),
      onArrayBegin: (offset, _length, row) => begin(offset, row),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, lead, _length, row) {
        member = { key, lead, line: row + 1 };
      },
      onLiteralValue(value, offset, length, row) {
        add(offset, offset + length, row).scalar = value;
      },
      onError: fail,
    },
    { disallowComments: true },
  );
  return { root: top.children?.[0] ?? top, repeated };
}

export const childOf = (span: Span | undefined, key: string | number): Span | undefined =>
  typeof key === "string" ? span?.members?.get(key) : span?.members ? undefined : span?.children?.[key];
