import { structuredPatch } from "diff";
import { expect, it } from "vitest";
import { diffRows } from "./diff-rows";

const rows = (before: string, after: string) =>
  diffRows(structuredPatch("", "", before, after, "", "", { context: 1 }).hunks);

it("numbers lines, and puts a gap between distant changes", () => {
  const found = rows("a\nb\nc\nd\ne\nf", "new\na\nb\nc\nd\ne").map(({ kind, number }) => `${kind} ${number}`);
  expect(found.slice(0, 3)).toEqual(["added 1", "same 2", "gap null"]);
  expect(found).toContain("removed 6");
});

it("marks the words that changed in a line", () => {
  const changed = rows("Retry for one day\n", "Retry for two days\n").map(({ parts }) =>
    parts.filter((part) => part.changed).map((part) => part.text),
  );
  expect(changed).toEqual([
    ["one", "day"],
    ["two", "days"],
  ]);
});

it("marks no words in a line that was replaced whole", () => {
  expect(rows("We are thrilled\n", "Stop polling today\n").map(({ parts }) => parts.length)).toEqual([1, 1]);
});
