import { expect, test } from "vitest";
import { printJson } from "../json/editor";
import { Workbench } from "../workbench";
import { request } from "./format";

const PATH = ".missiondeck/requests/a1.json";
const at = "2026-05-04T08:00:00.000Z";
const round = { at, title: "Ship it?", details: "", documents: [{ file: "plan.md", title: "plan.md" }] };
const benchOf = (changed = {}) =>
  new Workbench(request, PATH, {
    [PATH]: printJson({ version: 1, id: "a1", at, rounds: [round], ...changed }),
    "plan.md": "# Plan\n",
  });

test.each([
  ["approve", "done"],
  ["revise", "idle"],
  ["reject", "abandoned"],
])("%s edits no file and leaves it %s, whatever becomes of the document", (verdict, status) => {
  const bench = benchOf();
  expect(bench.answer(verdict, "Because.").edits).toEqual([]);
  bench.write("plan.md", "# Plan, since changed\n");
  expect(bench.read()).toMatchObject({ run: { status, gates: [] }, settled: [] });
});

test("only a rejected request reopens, as its next round", () => {
  const bench = benchOf();
  expect(() => bench.act("reopen")).toThrow("Only a rejected request");
  bench.answer("reject", "No.");
  bench.act("reopen");
  expect(bench.run.gates).toMatchObject([{ waiting: true, facts: [{ label: "Round", value: "2" }] }]);
});

test.each([
  [{ version: 2 }, "unknown-version", 2],
  [{ rounds: [{ ...round, title: 7 }] }, "invalid-request", 8],
])("a file that it cannot read names the cause and the line: %#", (changed, code, line) => {
  expect(benchOf(changed).run).toMatchObject({ status: "unknown", diagnostics: [{ code, source: { line } }] });
});
