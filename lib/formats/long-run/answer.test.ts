import { describe, expect, it } from "vitest";
import { benchWith, FOLDER, PLAN, QUESTION, STATE, summary } from "./fixtures";

const PLAN_FILE = `${FOLDER}/plans/02-PLAN.md`;
const SUMMARY_FILE = `${FOLDER}/summaries/02-SUMMARY.md`;
const waiting = (bench) => bench.run.gates.filter((gate) => gate.waiting).map(({ title }) => title);

describe("reviewing the current plan", () => {
  const reviewed = (plan = PLAN) => benchWith({ "STATE.md": STATE, "plans/02-PLAN.md": plan });

  it("adds one row on approve, and touches no other byte", () => {
    const bench = reviewed();
    bench.answer("approve", "Fine | go\n## Blockers");
    const row = "| 02 | Plan 02 approved by founder (2026-05-04 09:01:00.000 UTC) | Fine \\| go ## Blockers |\n";
    expect(bench.text()).toBe(STATE.replace("Cheap |\n", `Cheap |\n${row}`));
    expect(bench.run.decisions[1]).toMatchObject({
      text: "Plan 02 approved by founder",
      rationale: "Fine | go ## Blockers",
      at: "2026-05-04T09:01:00.000Z",
    });
  });

  it.each([
    [PLAN, PLAN.replace("service\n", "service\n- From founder: Cache it\n")],
    ["<constraints>Be quick</constraints>\n", "<constraints>Be quick\n- From founder: Cache it\n</constraints>\n"],
    ["Rank.\n", "Rank.\n\n<constraints>\n- From founder: Cache it\n</constraints>\n"],
  ])("puts a revise into the constraints of %j", (before, after) => {
    const bench = reviewed(before);
    bench.answer("revise", "Cache it");
    expect(bench.text(PLAN_FILE)).toBe(after);
  });

  it("fails the run on reject, until it is reopened", () => {
    const bench = reviewed();
    bench.answer("reject", "Wrong approach");
    expect(bench.run).toMatchObject({ status: "failed", gates: [] });
    expect(bench.run.blockers[1].text).toBe('Plan 02 was rejected by founder, who said "Wrong approach"');
    bench.act("reopen");
    expect(bench.run).toMatchObject({
      status: "running",
      currentPhase: "2",
      blockers: [{ text: "Staging has no index" }],
    });
  });
});

describe("a clarification", () => {
  const STOPPED = STATE.replace("Executing", "Stopped").replace(
    "at: Completed Plan 01",
    "at: Awaiting clarification for Task Group 2",
  );

  it("is answered in its file, and the run goes on after the last", () => {
    const other = QUESTION.replace("Boost new items?", "Hide sold items?");
    const bench = benchWith({ "STATE.md": STOPPED, "clarifications.md": `${QUESTION}\n${other}` });
    bench.answer("approve", "For a week");
    expect(bench.text(`${FOLDER}/clarifications.md`)).toBe(
      `${QUESTION.replace("pending", "answered").replace("**Response:**", "**Response:** For a week")}\n${other}`,
    );
    expect([bench.run.statusText, waiting(bench)]).toEqual(["Stopped", ["Hide sold items?"]]);
    bench.answer("revise", "Yes");
    expect([bench.run.status, bench.run.statusText]).toEqual(["running", "Executing"]);
  });

  it("waits even when only STATE.md tells of it", () => {
    const bench = benchWith({ "STATE.md": STOPPED });
    expect(waiting(bench)).toEqual(["Awaiting clarification for Task Group 2"]);
    bench.answer("approve", "Yes");
    expect(bench.run.status).toBe("running");
  });

  it("cannot be passed by an agent", () => {
    const bench = benchWith({ "STATE.md": STOPPED, "clarifications.md": QUESTION });
    expect(() => bench.act("transition", { to: "Executing" }, true)).toThrow(/waits for a person/);
  });
});

describe.each([
  ["STATE.md and its summary", STATE.replace("Executing", "Failed")],
  ["its summary alone", STATE],
])("a plan that timed out, as %s tell", (_, state) => {
  const failed = () =>
    benchWith({ "STATE.md": state, "plans/02-PLAN.md": PLAN, "summaries/02-SUMMARY.md": summary("timeout") });

  it("waits with Skip, Retry and Abort", () => {
    const [gate] = failed().run.gates;
    expect([gate.title, gate.waiting]).toEqual(["Plan 02 timed out: Ranking", true]);
    expect(gate.choices.map(({ verdict, label }) => `${verdict} ${label}`)).toEqual([
      "approve Skip",
      "revise Retry",
      "reject Abort",
    ]);
  });

  it("is skipped without being counted", () => {
    const bench = failed();
    bench.answer("approve");
    expect(bench.run).toMatchObject({
      status: "running",
      currentPhase: "3",
      progress: { done: 1 },
      contradictions: [],
    });
    expect([bench.run.phases[1].status, bench.text(SUMMARY_FILE)]).toEqual(["skipped", summary("skipped")]);
  });

  it("is retried, and asked about again only when it fails again", () => {
    const bench = failed();
    bench.answer("revise", "Use the smaller fixture");
    expect([bench.run.status, bench.run.phases[1].status, waiting(bench)]).toEqual(["running", "active", []]);
    expect(bench.text(PLAN_FILE)).toContain("- From founder: Use the smaller fixture\n</constraints>");
    bench.write(SUMMARY_FILE, summary("failed", "2026-05-04T09:02:00Z"));
    expect(waiting(bench)).toEqual(["Plan 02 failed: Ranking"]);
  });

  it("is aborted, and can be reopened", () => {
    const bench = failed();
    bench.answer("reject", "Drop search");
    expect([bench.run.status, waiting(bench)]).toEqual(["failed", []]);
    bench.act("reopen");
    expect([bench.run.status, waiting(bench)]).toEqual(["running", []]);
  });
});
