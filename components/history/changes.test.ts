import { expect, it } from "vitest";
import { changesOf } from "./changes";

const event = (id, runId, minute, commit?) => ({ id, runId, commit, at: new Date(minute * 60_000).toISOString() });
const grouped = (...events) => changesOf(events).map(({ events }) => events.map(({ id }) => id).join(""));

it("gathers each run's events of one moment, also when two runs alternate", () => {
  expect(grouped(event("a", "x", 9), event("b", "y", 9), event("c", "x", 9), event("d", "x", 2))).toEqual([
    "ac",
    "b",
    "d",
  ]);
});

it("joins a verdict to the commit of its edit, but not two commits", () => {
  expect(grouped(event("a", "x", 9), event("b", "x", 9, "c2"), event("c", "x", 9, "c1"))).toEqual(["ab", "c"]);
});
