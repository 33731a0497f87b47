import { expect, test } from "vitest";
import { movesOf } from "./moves";

const events = [
  { runId: "shop", at: "2026-03-02T10:00:00.000Z", kind: "status-changed" },
  { runId: "shop", at: "2026-03-02T10:00:00.000Z", kind: "phase-finished" },
  { runId: "blog", at: "2026-03-01T12:00:00.000Z", kind: "logged" },
  { runId: "shop", at: "2026-03-01T09:00:00.000Z", kind: "phase-failed" },
];

const told = (since) => movesOf(events, since).map(({ event, ...move }) => ({ kind: event.kind, ...move }));

test("a run is told once, by the most telling event of its latest edit", () => {
  expect(told(null)).toEqual([
    { kind: "phase-finished", others: 0, unseen: false },
    { kind: "logged", others: 0, unseen: false },
  ]);
});

test("only what came after the last look is counted as new", () => {
  expect(told("2026-03-02T00:00:00.000Z")).toEqual([
    { kind: "phase-finished", others: 1, unseen: true },
    { kind: "logged", others: 0, unseen: false },
  ]);
});
