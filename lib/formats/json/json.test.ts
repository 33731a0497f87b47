import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Diagnostic } from "../../model/source";
import { JsonEditor } from "./editor";
import { parseJson } from "./read";

const edit = (text: string) => new JsonEditor(text, "a.json");

describe("reading JSON", () => {
  it.each([
    ["", "the file is empty", 1],
    ['{\n"a": [1,', "ends too early", 2],
    ['{\n"a": 1,\n}', "comma too many", 3],
    ['{\n"a": 1\n"b": 2}', "comma is missing", 3],
    ["{\n// note\n}", "no comments", 2],
    ["{\n<<<<<<< HEAD\n}", "merge conflict", 2],
    ["```json\n{}\n```", "code fence", 1],
    ["{\n'a': 1}", "straight double quotes", 2],
    ['{"a": NaN}', "only bare words", 1],
    ["{}\n{}", "more text follows", 2],
    ["[".repeat(100_000), "more than 100 deep", 1],
  ])("names the cause and line of a broken file (%#)", (text, cause, line) => {
    expect(() => parseJson(text, "a.json")).toThrow(
      expect.objectContaining({ message: expect.stringContaining(cause), source: { file: "a.json", line } }),
    );
  });

  it("takes nesting up to the limit", () => {
    expect(parseJson("[".repeat(100) + "]".repeat(100), "a.json").isList).toBe(true);
  });

  it("converts values that are typed another way, and locates those it cannot", () => {
    const diagnostics: Diagnostic[] = [];
    const text =
      '{"id": 22.10, "n": "60%", "on": "Yes", "s": "In Progress", "one": "x",\n"bad": {"a": 1}, "s2": "constructor"}';
    const json = parseJson(text, "a.json", diagnostics);
    expect([json.get("id").text(), json.get("n").number(), json.get("on").boolean()]).toEqual(["22.10", 60, true]);
    expect(json.get("s").choice({ in_progress: "running" })).toBe("running");
    expect(json.get("one").texts()).toEqual(["x"]);
    expect(json.get("missing", "deeper").text()).toBeNull();
    expect(diagnostics).toEqual([]);
    expect([json.get("bad").number(), json.get("s2").choice({ done: 1 })]).toEqual([null, null]);
    expect(diagnostics.map(({ code, source }) => [code, source.line])).toEqual(Array(2).fill(["skipped-value", 2]));
  });

  it.each(["Done.", "ＤＯＮＥ", "✅ done", " Done! "])("takes %j for the word it is", (word) => {
    expect(parseJson(JSON.stringify(word), "a.json").choice({ done: 1 })).toBe(1);
  });

  it("says why a date is left out", () => {
    const diagnostics: Diagnostic[] = [];
    const json = parseJson('["4 May 2026", "04/05/2026", "soon"]', "a.json", diagnostics);
    expect(json.items().map((item) => item.instant())).toEqual(["2026-05-04T00:00:00.000Z", null, null]);
    expect(diagnostics.map(({ code }) => code)).toEqual(["ambiguous-date", "skipped-value"]);
  });

  it("reports a repeated key and uses its last value", () => {
    const diagnostics: Diagnostic[] = [];
    expect(parseJson('{"a": 1,\n"a": 2}', "a.json", diagnostics).get("a").number()).toBe(2);
    expect(diagnostics).toMatchObject([{ code: "duplicate-key", source: { line: 2 } }]);
  });
});

describe("editing JSON", () => {
  it("keeps indentation, compact lists, key order and big numbers", () => {
    const text = '{\n\t"z": 12345678901234567890,\n\t"2": ["a", "b"],\n\t"log": []\n}\n';
    expect(edit(text).append(["2"], "c").append(["log"], { n: 1 }).set(["1"], true).text).toBe(
      '{\n\t"z": 12345678901234567890,\n\t"2": ["a", "b", "c"],\n\t"log": [\n\t\t{\n\t\t\t"n": 1\n\t\t}\n\t],\n\t"1": true\n}\n',
    );
  });

  it("keeps a file of one line on one line", () => {
    expect(edit('{"a":[1,22],"b":{}}').remove(["a", 1]).set(["b", "c"], [1, 2]).text).toBe('{"a":[1],"b":{"c":[1,2]}}');
  });

  it("changes the repeated key that counts, and removes every one", () => {
    expect(edit('{"a": 1, "a": 2}').set(["a"], 3).text).toBe('{"a": 1, "a": 3}');
    expect(edit('{"a": 1, "b": 0, "a": 2}').remove(["a"]).text).toBe('{"b": 0}');
  });

  it("treats __proto__ as text", () => {
    expect(edit('{"a": 1}').set(["__proto__", "x"], 1).text).toBe('{"a": 1, "__proto__": {"x": 1}}');
    expect("x" in {}).toBe(false);
  });

  it("refuses to replace a value that stands in the way", () => {
    expect(() => edit('{"a": "text"}').set(["a", "b"], 1)).toThrow("a at line 1 of a.json should be an object");
  });

  it("gives the original text back when an added member is removed", () => {
    const indents = fc.constantFrom("", "  ", "\t", "    ");
    const property = fc.property(fc.jsonValue(), fc.jsonValue(), fc.string(), indents, (kept, added, key, indent) => {
      const text = JSON.stringify({ outer: { kept } }, null, indent);
      const editor = edit(text).set(["outer", `+${key}`], added);
      expect(JSON.parse(editor.text).outer[`+${key}`]).toEqual(JSON.parse(JSON.stringify(added)));
      expect(editor.remove(["outer", `+${key}`]).text).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
