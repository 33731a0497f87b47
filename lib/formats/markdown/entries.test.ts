import { describe, expect, it } from "vitest";
import { parseMarkdown } from "./document";
import { MarkdownEditor } from "./editor";
import { entriesIn } from "./entries";

const LAYOUT = { columns: { task: ["Task"], owner: ["Owner", "Who"] }, main: "task" };
const PLACE = { names: ["Tasks"], parent: { names: ["Work"] } };

function read(text) {
  const diagnostics = [];
  const entries = entriesIn(parseMarkdown("a.md", text), LAYOUT, diagnostics);
  return {
    entries: entries.map(({ cell }) => [cell("task"), cell("owner")]),
    diagnostics: diagnostics.map(({ code, source }) => `${code} ${source.line}`),
  };
}

describe("entries", () => {
  it.each([
    ["a table", "| Task | Owner |\n|---|---|\n| Ship | QA |"],
    ["other headers in another order", "| # | WHO | Thing |\n|---|---|---|\n| 1 | QA | Ship |"],
    ["a row without a header", "| Ship | QA |"],
    ["a bullet with fields", "1. **Ship**\n   - **Owner**: QA"],
  ])("are read from %s", (_, text) => expect(read(text)).toEqual({ entries: [["Ship", "QA"]], diagnostics: [] }));

  it("leave out placeholders, and say what else they leave out", () => {
    expect(read("| Task | Owner |\n|---|---|\n| - | -\n| [Task] | [Who] |\n|  | QA |\n\nNone.\n\nAsk first.")).toEqual({
      entries: [],
      diagnostics: ["skipped-text 9", "skipped-row 5"],
    });
  });

  it("are paragraphs when there is no list, unless those deny", () => {
    expect(read("Ship it\n\nNo other work today").entries).toEqual([["Ship it", ""]]);
  });
});

describe("the editor", () => {
  const added = (text) =>
    new MarkdownEditor(parseMarkdown("a.md", text)).add(
      PLACE,
      LAYOUT,
      { task: "Ship", owner: "QA" },
      { bullet: "Ship" },
    ).edit.text;

  it("makes the sections and the table that an entry needs", () => {
    expect(added("# A\n")).toBe("# A\n\n## Work\n\n### Tasks\n\n| Task | Owner |\n|------|-------|\n| Ship | QA |\n");
  });

  it("follows the file's own columns, and keeps what has none", () => {
    expect(added("## Tasks\n| Due | Task |\n|-|-|\n")).toBe("## Tasks\n| Due | Task |\n|-|-|\n| - | Ship (QA) |\n");
  });

  it("adds to a list as a bullet", () => expect(added("## Tasks\n- Plan\n")).toBe("## Tasks\n- Plan\n- Ship\n"));
});
