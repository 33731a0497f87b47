import { expect, it } from "vitest";
import { isPlaceholder } from "./placeholders";

it.each([
  "",
  "None",
  "NONE.",
  "None yet.",
  "*(none)*",
  "_None at this time._",
  "None — all were resolved in phase 2",
  "✅ None",
  "No blockers.",
  "**No active issues**",
  "N/A",
  "TBD",
  "-",
  "—",
  "(not started)",
  "[T0/T1/T2/T3]",
  "{{name}}",
  "#X",
  "Noch keine.",
  "暂无。",
  "なし",
])("takes %j for no value", (text) => {
  expect(isPlaceholder(text)).toBe(true);
});

it.each([
  "[Simulation] Add a health endpoint",
  "[Docs](https://example.com)",
  "None of the tests pass",
  "No API key for staging",
  "No decision on pricing yet",
  "None. But the key expires on Friday",
  "Null pointer in the importer",
  "0",
  "No",
])("takes %j for a value", (text) => {
  expect(isPlaceholder(text)).toBe(false);
});
