import fc from "fast-check";
import { expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { parseMarkdown } from "./document";
import { addField, addRow, addSection, appendBullet, editText, replaceLines, setField } from "./edit";
import { inlineText, leadingText, yamlText } from "./escape";
import { fieldsIn, findField } from "./fields";
import { itemsIn } from "./lists";
import { tablesIn } from "./tables";

function edited(text, edit) {
  const document = parseMarkdown("STATE.md", text);
  return editText(document, edit(document));
}

it.each([
  ["- **Status:** old  <!-- note -->\n", "- **Status:** $& new  <!-- note -->\n"],
  ["| Status | old |", "| Status | $& new |"],
  ["**Status: old**", "**Status: $& new**"],
  ["**Status:**", "**Status:** $& new"],
])("sets only the value in %j", (before, after) => {
  expect(edited(before, (document) => setField(findField(document, ["status"]), "$& new"))).toBe(after);
});

it("adds a field in the style of its neighbour", () => {
  expect(edited("- **Plan:** 1\n", (document) => addField(document, "Status", "Done"))).toBe(
    "- **Plan:** 1\n- **Status:** Done\n",
  );
});

it.each([
  ["## A\n\nNone yet.\n\n## B\n", "## A\n\n- new\n\n## B\n"],
  ["## A\n* (none)\n", "## A\n* new\n"],
  ["## A\n1. one\n   - more\n\n---\n", "## A\n1. one\n   - more\n2. new\n\n---\n"],
  ["## A\n## B", "## A\n\n- new\n\n## B"],
])("appends a bullet to %j", (before, after) => {
  expect(edited(before, (document) => appendBullet(document.sections[0], "new"))).toBe(after);
});

it("adds rows at either end, and in place of an empty one", () => {
  const add = (rows, where) =>
    edited(`| A |\n|---|\n${rows}`, (document) => addRow(tablesIn(document)[0], ["n"], where));
  expect(add("| a |\n", "top")).toBe("| A |\n|---|\n| n |\n| a |\n");
  expect(add("| a |\n")).toBe("| A |\n|---|\n| a |\n| n |\n");
  expect(add("| - \n")).toBe("| A |\n|---|\n| n |\n");
});

it("makes several edits that were planned on one reading", () => {
  const edits = (document) => [
    replaceLines(2, itemsIn(document)[0].below.to, ["None."]),
    addSection(document, "## B", ["b"]),
  ];
  expect(edited("## A\n- one\n  - why\n", edits)).toBe("## A\nNone.\n\n## B\n\nb\n");
});

const MARKS = ["\n", "|", "\\", "**Status:** x", "Status: ", "# ", "```", "<!--", "-->", "~~", "[x] ", "[a](b)", "_"];
const typed = fc
  .array(fc.oneof(fc.constantFrom(...MARKS, "- ", "1. ", "&lt;", "<b>", "*"), fc.string()), { maxLength: 8 })
  .map((parts) => `${parts.join("")}!`);

it("gives a person's text back from a bullet, a cell and YAML, and makes nothing else of it", () => {
  const holds = (text) => {
    const line = text.replace(/\s+/g, " ").trim();
    const list = parseMarkdown("a.md", `- ${leadingText(text)}\n- end -->`);
    expect(itemsIn(list)).toMatchObject([{ text: line, checked: null, struck: false }, { text: "end -->" }]);
    expect([fieldsIn(list), list.sections]).toEqual([[], []]);
    const [table] = tablesIn(parseMarkdown("a.md", `| A | B |\n|-|-|\n| ${inlineText(text)} | b |`));
    expect(table.rows).toMatchObject([{ cells: [line, "b"] }]);
    expect(parseYaml(`a: ${yamlText(text)}`)).toEqual({ a: text });
  };
  fc.assert(fc.property(typed, holds), { seed: 1, numRuns: 500 });
});
