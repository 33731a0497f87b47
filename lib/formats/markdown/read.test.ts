import { describe, expect, it } from "vitest";
import { markdownOf, parseMarkdown } from "./document";
import { fieldsIn, findField, spanBelow } from "./fields";
import { plainText } from "./inline";
import { itemsIn, paragraphsIn } from "./lists";
import { findSection, findSections } from "./sections";
import { readTables, recordsOf, tablesIn } from "./tables";

const parse = (...lines) => parseMarkdown("STATE.md", lines.join("\n"));

describe("fields", () => {
  it.each([
    "Status: Ready to plan",
    "**Status:** Ready to plan",
    "**Status**: Ready to plan  ",
    "**Status: Ready to plan**",
    "__Status:__ Ready to plan",
    "Status:**Ready to plan**",
    "- **STATUS:** `Ready to plan`",
    "* status : Ready to plan <!-- or: done -->",
    "> 🚦 Status：Ready to plan",
    "### Status: Ready to plan",
    "\u001b[32mStatus: Ready to plan\u001b[0m\0",
    "| **Status** | Ready to plan |",
  ])("reads %s", (line) => {
    expect(findField(parse("", line), ["Status"])).toMatchObject({ value: "Ready to plan", source: { line: 2 } });
  });

  it("passes over fences, comments, times and addresses", () => {
    const text = ["```", "Status: a", "```", "<!--", "Status: b", "-->", "at 10:30", "see https://a.test", "Status: c"];
    expect(fieldsIn(parse(...text)).map((field) => field.value)).toEqual(["c"]);
  });

  it("reads on after a fence that is never closed, and says so", () => {
    const document = parse("```", "Status: a");
    expect(findField(document, ["status"]).value).toBe("a");
    expect(document.diagnostics).toMatchObject([{ code: "unclosed-fence", source: { line: 1 } }]);
  });

  it("gives what stands below a label", () => {
    const document = parse("**Blockers:**", "- keys: missing", "- quota", "", "**Next:** ship");
    expect(markdownOf(spanBelow(document, findField(document, ["blockers"])))).toBe("- keys: missing\n- quota");
  });
});

describe("front matter", () => {
  it("keeps numbers as they are typed", () => {
    const { values } = parse("---", "phase: 22.10", "progress:", "  percent: 40", "paused: null", "---").frontMatter;
    expect([...values].map(([key, { value, source }]) => [key, value, source.line])).toEqual([
      ["phase", "22.10", 2],
      ["progress.percent", "40", 4],
    ]);
  });

  it("salvages invalid YAML with a located warning", () => {
    const document = parse("---", "status: executing", "stopped_at: Plan 2: tests", "---");
    expect(document.frontMatter.values.get("stopped_at").value).toBe("Plan 2: tests");
    expect(document.diagnostics).toMatchObject([{ code: "invalid-front-matter", source: { line: 3 } }]);
  });

  it("believes the first of stacked blocks", () => {
    const document = parse("---", "status: new", "---", "", "---", "status: old", "---", "# State");
    expect(document.frontMatter.values.get("status").value).toBe("new");
    expect(fieldsIn(document)).toEqual([]);
    expect(document.diagnostics).toMatchObject([{ code: "stacked-front-matter" }]);
  });
});

describe("sections", () => {
  const document = parse("State", "=====", "## 2. 🔑 DECISIONS (v2)", "### Decisions", "a", "## Blockers/Concerns ##");

  it("prefers an exact heading to one with a suffix", () => {
    expect(findSection(document, ["Decisions"]).source.line).toBe(4);
    expect(findSection(document, ["Blockers"]).title).toBe("Blockers/Concerns");
    expect(findSection(document, ["State"])).toMatchObject({ level: 1, from: 3, to: 6 });
  });

  it("lists only the outermost matches", () => {
    expect(findSections(document, ["Decisions"])).toMatchObject([{ from: 4, to: 5 }]);
  });
});

describe("lists", () => {
  const document = parse("Intro", "- [x] ~~one~~", "  wrapped", "  - nested", "", "2) **two**", "Note: three");

  it("joins wrapped lines and keeps nested items apart", () => {
    const items = itemsIn(document);
    expect(items).toMatchObject([
      { text: "one wrapped", checked: true, struck: true },
      { text: "two", checked: null, struck: false },
    ]);
    expect(itemsIn(items[0].below)).toMatchObject([{ text: "nested", source: { line: 4 } }]);
  });

  it("tells prose from items", () => {
    expect(paragraphsIn(document).map((paragraph) => paragraph.text)).toEqual(["Intro", "Note: three"]);
  });
});

describe("tables", () => {
  it("reads escaped pipes, short, empty and detached rows, and sets stray rows apart", () => {
    const rows = ["| a \\| b | `c|d` |", "| - | -", "| e", "", "| f | g |", "", "| 1 | 2 | 3 |"];
    const { tables, stray } = readTables(parse("| Decision | Why |", "|---|:-:|", ...rows));
    expect(tables[0].rows.map((row) => row.cells)).toEqual([
      ["a | b", "c|d"],
      ["e", ""],
      ["f", "g"],
    ]);
    expect(stray).toMatchObject([{ cells: ["1", "2", "3"], source: { line: 9 } }]);
  });

  it("finds columns by name in a table without outer pipes", () => {
    const [table] = tablesIn(parse("WHY | Decision made", "--- | ---", "cheap | SQLite"));
    const [record] = recordsOf(table, { text: ["decision"], at: ["date"] });
    expect([record.cell("text"), record.cell("at")]).toEqual(["SQLite", ""]);
  });
});

it("drops markup and keeps names that look like it", () => {
  expect(plainText("**Use** [the `a_b`](x.md) _now_, 2 * 3 in snake_case and `**/*.ts`, __init__.py")).toBe(
    "Use the a_b now, 2 * 3 in snake_case and **/*.ts, __init__.py",
  );
});
