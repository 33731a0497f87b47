import { describe, expect, it } from "vitest";
import { benchIn, REQUEST_ROW, SNAPSHOT_FILE } from "./fixtures";

const WAITING = "WAITING_FOR_HUMAN";
const EDGES = {
  IDLE: ["PLANNING", WAITING],
  PLANNING: ["EXECUTING", WAITING, "IDLE"],
  EXECUTING: [WAITING, "PLANNING", "IDLE"],
  [WAITING]: ["EXECUTING", "PLANNING", "IDLE"],
};

/** What the snapshot, the ledger and the audit trail each say. */
const saying = (bench) => [
  /Current State: (\w+)/.exec(bench.text(SNAPSHOT_FILE))[1],
  /\| CTO \| (\w+)/.exec(bench.text())[1],
  bench.run.log.at(-1).state,
];

describe("transition", () => {
  it.each(Object.entries(EDGES))("goes from %s only to %j, in both files and the trail", (from, allowed) => {
    for (const to of Object.keys(EDGES)) {
      const bench = benchIn(from);
      const go = () => bench.act("transition", { to }) && saying(bench);
      if (allowed.includes(to)) expect(go()).toEqual([to, to, to]);
      else expect(go).toThrow(`${from} cannot go to ${to}`);
    }
  });

  it("names a state that does not exist", () => {
    expect(() => benchIn("IDLE").act("transition", { to: "SLEEPING" })).toThrow(/^to: /);
  });

  it.each([REQUEST_ROW, undefined])("does not let an agent leave a wait", (requests) => {
    expect(() => benchIn(WAITING, requests).act("transition", { to: "EXECUTING" }, true)).toThrow(/waits for a person/);
  });
});

describe("stop and resume", () => {
  it.each(["PLANNING", "EXECUTING"])("pause %s for a meeting and return to it", (state) => {
    const bench = benchIn(state);
    expect(bench.act("stop", { reason: "Meeting" }).message).toBe("Work paused, state saved.");
    expect(saying(bench)).toEqual([WAITING, WAITING, WAITING]);
    expect(bench.run).toMatchObject({ status: "paused", gates: [], contradictions: [] });
    expect(bench.act("stop").edits).toEqual([]);

    expect(bench.act("resume").message).toBe(`Resumed in ${state}. Next action: Tune ranking (Code Agent, 20 min)`);
    expect(saying(bench)).toEqual([state, state, state]);
    expect(bench.text()).toContain(`Resumed From State: ${WAITING}`);
    bench.act("transition", { to: WAITING });
    expect(bench.run.status).toBe("waiting");
  });

  it("hold a pause through an answer", () => {
    const bench = benchIn("EXECUTING", REQUEST_ROW);
    bench.act("stop");
    bench.answer("approve");
    expect(bench.run.status).toBe("paused");
  });

  it.each([
    ["in the morning", "IDLE", "PLANNING"],
    ["after a crash", "EXECUTING", "EXECUTING"],
  ])("resume %s", (_, from, to) => expect(benchIn(from).act("resume").output).toMatchObject({ from, to }));

  it("do not pass a request", () => {
    const bench = benchIn(WAITING, REQUEST_ROW);
    expect(() => bench.act("resume")).toThrow('"Drop the old index" waits for an answer');
    expect(() => bench.act("stop")).toThrow("already stopped");
  });
});

it("drives a task from start to finish by actions and verdicts alone", () => {
  const bench = benchIn("IDLE");
  const move = (to, request) => () => bench.act("transition", { to, request }, true);
  const steps = [
    [move("PLANNING"), "running", "PLANNING"],
    [move(WAITING, "PR #2 requires Founder/CTO approval"), "waiting", WAITING],
    [() => bench.answer("reject", "Not now"), "idle", "IDLE"],
    [() => bench.act("reopen"), "running", "PLANNING"],
    [move(WAITING, "PR #2 requires Founder/CTO approval"), "waiting", WAITING],
    [() => bench.answer("approve"), "running", "EXECUTING"],
    [() => bench.act("stop"), "paused", WAITING],
    [() => bench.act("resume"), "running", "EXECUTING"],
    [move("IDLE"), "idle", "IDLE"],
  ];
  for (const [step, status, state] of steps) {
    step();
    expect([bench.run.status, bench.run.diagnostics, ...saying(bench)]).toEqual([status, [], state, state, state]);
  }
  expect(bench.run.decisions.map(({ text }) => text.split(":")[0])).toEqual(["Rejected", "Approved"]);
  expect(() => bench.act("reopen")).toThrow("Only work that a reject ended");
});
