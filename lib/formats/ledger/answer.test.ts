import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { benchIn, ledgerText, REQUEST_ROW, SNAPSHOT_FILE, snapshotText } from "./fixtures";

const WAITING = "WAITING_FOR_HUMAN";
const OTHER_ROW = "| Raise the budget | 2026-05-03 | - | CTO | LOW |";

it.each([
  ["approve", "APPROVED", "EXECUTING"],
  ["revise", "REQUEST_CHANGES", "PLANNING"],
  ["reject", "REJECTED", "IDLE"],
])("%s clears the row, logs %s and moves to %s, touching no other byte", (verdict, word, state) => {
  const bench = benchIn(WAITING, REQUEST_ROW);
  bench.answer(verdict, "After | noon");
  const what = `APPROVAL ${word} (${WAITING} → ${state}): Drop the old index — Feedback: After \\| noon`;
  const row = `| 2026-05-04 09:01:00.000 UTC | founder | ${what} | STATE/STATUS_LEDGER.md, ${SNAPSHOT_FILE} |\n`;
  const ledger = ledgerText(state).replace("2026-05-03 10:00 | Ranking", "2026-05-04 09:01 | Ranking");
  expect(bench.text()).toBe(ledger.replace("| 2026-05-03 10:00 | CTO Agent", `${row}$&`));
  expect(bench.text(SNAPSHOT_FILE)).toBe(snapshotText(state).replace("2026-05-03 10:00", "2026-05-04 09:01"));
  expect(bench.run.decisions).toMatchObject([
    { text: expect.stringMatching(/: Drop the old index$/), rationale: "After | noon" },
  ]);
});

it("goes on waiting while another request does", () => {
  const bench = benchIn(WAITING, `${REQUEST_ROW}\n${OTHER_ROW}`);
  bench.answer("reject", "Keep it");
  expect([bench.run.status, bench.text(SNAPSHOT_FILE)]).toEqual(["waiting", snapshotText(WAITING)]);
  bench.answer("approve");
  expect(bench.run.statusText).toBe("EXECUTING");
});

it("answers two rows with the same words one at a time", () => {
  const bench = benchIn(WAITING, `${REQUEST_ROW}\n${REQUEST_ROW.replace("See docs/index.md", "On staging")}`);
  const [first] = bench.run.gates;
  bench.answer("approve");
  expect(bench.run.gates).toMatchObject([{ detail: "On staging" }]);
  expect(bench.run.gates[0].id).not.toBe(first.id);
});

it("leaves a state that was not waiting as it is", () => {
  const bench = benchIn("IDLE", REQUEST_ROW);
  bench.answer("approve");
  expect(bench.run).toMatchObject({ status: "idle", gates: [], contradictions: [] });
});

it("asks to go on when the state waits and no request is listed", () => {
  const bench = benchIn(WAITING);
  expect(bench.run.gates).toMatchObject([{ title: 'Go on with "Ranking"?', waiting: true }]);
  bench.answer("approve");
  expect(bench.run.status).toBe("running");
});

describe("an approval artifact", () => {
  const FILE = "COCKPIT/artifacts/APPROVAL-7.md";
  const HEAD =
    'APPROVAL_ARTIFACT\n\nartifact_id: "APPROVAL-7"\nfounder_summary: |\n  Deploy ranking. It is tested.\nrisk_tier: T1\nestimated_cost: "$12"\nwaiting_since: "2026-05-03 10:00 UTC"\nstatus: WAITING_FOR_HUMAN\n';
  const fields = (bench) => parse(bench.text(FILE).replace("APPROVAL_ARTIFACT", ""));

  it.each([
    [
      "has empty answer fields",
      `${HEAD}action_taken_by: null\naction_type: null\ncomments: |\n  [Founder's comments]\nlinks:\n  pr: 2\n`,
    ],
    ["has none", `${HEAD}links:\n  pr: 2\n`],
  ])("is filled in when it %s", (_, text) => {
    const bench = benchIn(WAITING, undefined, { [FILE]: text });
    expect(bench.run.gates).toMatchObject([{ title: "Deploy ranking.", facts: [{ value: "T1" }, { value: "$12" }] }]);
    bench.answer("revise", 'Say "why"\nstatus: WAITING_FOR_HUMAN');
    expect(fields(bench)).toMatchObject({
      status: "IN_PROGRESS",
      action_taken_by: "founder",
      action_taken_at: "2026-05-04 09:01 UTC",
      action_type: "REQUEST_CHANGES",
      comments: 'Say "why"\nstatus: WAITING_FOR_HUMAN',
      links: { pr: 2 },
    });
    expect(bench.run).toMatchObject({ statusText: "PLANNING", gates: [] });
  });

  it("is one question with the row that names it", () => {
    const bench = benchIn(WAITING, REQUEST_ROW.replace("docs/index.md", "APPROVAL-7."), { [FILE]: HEAD });
    expect(bench.run.gates).toHaveLength(1);
    bench.answer("approve");
    expect([bench.run.gates, fields(bench).action_type]).toEqual([[], "APPROVED"]);
  });

  it("waits again when the agent asks anew", () => {
    const bench = benchIn(WAITING, undefined, { [FILE]: HEAD });
    bench.answer("revise", "Smaller");
    bench.write(FILE, bench.text(FILE).replace("IN_PROGRESS", WAITING).replace("2026-05-03 10:00", "2026-05-04 09:02"));
    expect(bench.run.gates).toMatchObject([{ waiting: true }]);
  });
});

it("logs an answer to a queue item, which the queue goes on listing", () => {
  const bench = benchIn("IDLE", undefined, { "COCKPIT/artifacts/APPROVALS-20260503.md": "### PR #2: Add ranking\n" });
  bench.answer("approve");
  expect(bench.run).toMatchObject({ status: "idle", gates: [], decisions: [{ text: "Approved: PR #2: Add ranking" }] });
});
