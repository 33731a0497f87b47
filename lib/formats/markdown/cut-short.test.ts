import { expect, it } from "vitest";
import { isCutShort } from "./cut-short";

const WHOLE = "# State\n\nStatus: Planning\n\n## Decisions\n\n- Use a queue\n\n## Blockers\n\n- No keys\n- No bucket\n";

it.each([
  ["stops inside a line", "# State\n\nStatus: Plan", true],
  ["stops inside its last line", WHOLE.slice(0, -4), true],
  ["stops before its sections", "# State\n\nStatus: Planning", true],
  ["is a new version that stops early", "# State\n\nStatus: Executing pl", true],
  ["has only lost its last line break", WHOLE.trimEnd(), false],
  ["has dropped its last item", WHOLE.replace("\n- No bucket\n", ""), false],
  ["has dropped its last section", "# State\n\nStatus: Done\n\n## Decisions\n\n- Use a queue", false],
  ["was shortened, and ends its line", "# State\n\nStatus: Done\n", false],
  ["was begun afresh", "# Second milestone\n\nStatus: Planning", false],
])("tells whether a file that %s is cut short", (_, text, cut) => {
  expect(isCutShort(text, WHOLE)).toBe(cut);
});

it("does not doubt a file that never ended in a line break", () => {
  expect(isCutShort("# State\n\nStatus: Plan", WHOLE.trimEnd())).toBe(false);
});
