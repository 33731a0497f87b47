import { expect, it } from "vitest";
import { printJson } from "../json/editor";
import { Workbench } from "../workbench";
import { supabuilder } from "./format";

const FOLDER = "supabuilder/missions/2026-05-01_revamp_search";
const [STATE, SETTINGS, TICKETS] = [
  "supabuilder/state.json",
  "supabuilder/settings.json",
  `${FOLDER}/specs/tickets.json`,
];
const ENTRY = { id: "2026-05-01_revamp_search", type: "revamp", phase: "building" };
const moods = (status) => ({ discuss: status, write: status });

function benchOf(progress, user_control = "guided", more = {}) {
  const mission = { ...ENTRY, name: "Search", status: "in_progress", decisions: { 1: "Keep URLs", 7: "No ads" } };
  return new Workbench(supabuilder, `${FOLDER}/mission.json`, {
    [`${FOLDER}/mission.json`]: printJson({ ...mission, progress, last_update: "Working.", agent_handoff_notes: [] }),
    [STATE]: printJson({ latest: null, active_missions: [ENTRY], past_missions: [] }),
    [SETTINGS]: printJson({ orchestrator_active: true, supabuilder_version: "0.3.2", user_control }),
    ...more,
  });
}
const jsonOf = (bench, file) => JSON.parse(bench.text(file));
const waitingIn = (bench) => bench.run.gates.filter((gate) => gate.waiting).map((gate) => gate.key);

it("counts each agent that is needed as one deliverable", () => {
  const { run } = benchOf({
    strategist: "not_needed",
    techpm: moods("done"),
    qa: { discuss: "done", write: "pending" },
  });
  expect(run.progress).toMatchObject({ done: 1, total: 2 });
  expect(run.deliverables[2]).toMatchObject({ name: "QA", status: "active", detail: "discuss: done, write: pending" });
  expect(run.phases.at(-1).id).toBe("finishing");
});

it("reopens the last step on a revise, and waits once it is done again", () => {
  const bench = benchOf({ techpm: moods("done") });
  bench.answer("revise", "Smaller tickets");
  expect(jsonOf(bench)).toMatchObject({
    phase: "building",
    progress: { techpm: { discuss: "done", write: "in_progress" } },
    decisions: { 8: expect.stringContaining("Smaller tickets") },
    agent_handoff_notes: [{ from: "user", item: "Smaller tickets" }],
    last_update: "Asked to revise building: Smaller tickets",
  });
  expect(jsonOf(bench, STATE).latest).toBe("Search: Asked to revise building.");
  expect(bench.run.log.map((entry) => entry.text)).toEqual(["Asked to revise building"]);
  bench.act("set-deliverable", { name: "techpm", step: "write", status: "done" });
  expect(waitingIn(bench)).toEqual(["phase:building"]);
});

it("waits between two agents only under hands-on", () => {
  const progress = { techpm: moods("done"), build: "pending" };
  expect(waitingIn(benchOf(progress))).toEqual([]);
  const bench = benchOf(progress, "hands-on");
  expect(waitingIn(bench)).toEqual(["handoff:techpm"]);
  bench.answer("approve");
  expect(bench.run).toMatchObject({ status: "running", currentPhase: "building" });
  expect(bench.run.decisions.at(-1).text).toBe("Approved the Tech PM step");
});

it("waits at a finished wave with a checkpoint for the user", () => {
  const wave = (id, type) => ({
    id,
    status: "in_progress",
    checkpoint: { type },
    tickets: [{ id: "T", status: "done" }],
  });
  const tickets = printJson({ waves: [wave(1, "qa"), wave(2, "qa+user")] });
  const bench = benchOf({ build: "in_progress" }, "guided", { [TICKETS]: tickets });
  expect(waitingIn(bench)).toEqual(["wave:2"]);
  bench.answer("revise", "It crashes");
  expect([waitingIn(bench), jsonOf(bench, TICKETS).waves[1].tickets[0].status]).toEqual([[], "in_progress"]);
  bench.write(TICKETS, tickets);
  expect(waitingIn(bench)).toEqual(["wave:2"]);
  bench.answer("approve");
  expect([waitingIn(bench), bench.run.currentPhase]).toEqual([[], "building"]);
});

it("moves a mission between the active and the past ones", () => {
  const bench = benchOf({ build: "done" });
  bench.answer("reject", "Not now");
  expect(jsonOf(bench, STATE)).toMatchObject({ active_missions: [], past_missions: [{ status: "abandoned" }] });
  bench.act("reopen");
  expect(jsonOf(bench, STATE)).toMatchObject({ active_missions: [ENTRY], past_missions: [] });
  bench.answer("approve");
  bench.act("sync-wiki", { summary: "Search is faster." });
  bench.answer("approve");
  expect(jsonOf(bench, STATE).past_missions).toEqual([
    { id: ENTRY.id, type: "revamp", status: "done", completed: "2026-05-04" },
  ]);
  expect(bench.run.diagnostics).toEqual([]);
});

it("keeps settings in settings.json, and adds no member of 0.2", () => {
  const bench = benchOf({});
  bench.act("set-settings", { cost_mode: "quality" });
  bench.act("pause", { reason: "Holiday" });
  expect(jsonOf(bench, SETTINGS).cost_mode).toBe("quality");
  expect(bench.text() + bench.text(STATE)).not.toMatch(/paused_reason|cost_mode|last_module_touched/);
  expect(() => bench.act("set-settings", { debate_visibility: "show_all" })).toThrow("no longer has");
});
