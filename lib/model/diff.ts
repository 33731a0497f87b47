import {
  type Difference,
  type ListName,
  ofDecision,
  ofGate,
  ofItem,
  ofLog,
  ofPhase,
  ofProgress,
  ofStatus,
} from "./differences";
import { matchItems } from "./rewording";
import type { Item, PhaseStatus, Run } from "./run";
import { isFinished } from "./states";

const PHASE_MOVES: Partial<Record<PhaseStatus, "started" | "finished" | "failed">> = {
  active: "started",
  done: "finished",
  failed: "failed",
};

/** When more finished phases than this are listed at once, a list came into view and no work was done. */
const MAX_FINISHED_UNSEEN = 3;
const MAX_LOG_ENTRIES = 100;

const LISTS = {
  issue: {
    opened: ["issue-deferred", "Issue deferred"],
    closed: ["issue-resolved", "Issue resolved"],
    dropped: ["issue-resolved", "Issue no longer listed"],
  },
  blocker: {
    opened: ["blocker-raised", "Blocker raised"],
    closed: ["blocker-cleared", "Blocker cleared"],
    dropped: ["blocker-cleared", "Blocker cleared"],
  },
} as const;

/** What happened between two states of a run, in the order in which it reads best. */
export function diffRuns(before: Run, after: Run): Difference[] {
  const { progress } = after;
  const gates = gateChanges(before, after);
  return [
    ...gates.closed,
    ...logChanges(before, after),
    ...matchItems(before.decisions, after.decisions).added.map(ofDecision),
    ...itemChanges("issue", before.deferred, after.deferred),
    ...itemChanges("blocker", before.blockers, after.blockers),
    ...phaseChanges(before, after),
    ...(progress && progress.percent !== before.progress?.percent ? [ofProgress(before.progress, progress)] : []),
    ...(before.status === after.status ? [] : [ofStatus(before, after)]),
    ...gates.opened,
  ];
}

/** What a run that has only just begun has done so far. */
export const beginningOf = (run: Run): Difference[] =>
  diffRuns({ ...run, phases: [], decisions: [], deferred: [], blockers: [], gates: [], log: [] }, run);

/** The past that a run's files date themselves. */
export const datedPastOf = (run: Run): Difference[] => [
  ...run.log.slice(-MAX_LOG_ENTRIES).map(ofLog),
  ...run.decisions.filter(({ at }) => at).map(ofDecision),
  ...run.phases.flatMap((phase) => {
    const move = PHASE_MOVES[phase.status];
    const started = move && phase.startedAt ? [ofPhase("started", phase)] : [];
    return move && move !== "started" && phase.finishedAt ? [...started, ofPhase(move, phase)] : started;
  }),
  ...(isFinished(run.status) && run.finishedAt ? [ofStatus(null, run)] : []),
];

function phaseChanges(before: Run, after: Run): Difference[] {
  const earlier = new Map(before.phases.map(({ id, status }) => [id, status]));
  const moved = after.phases.filter(({ id, status }) => earlier.get(id) !== status);
  const unseen = moved.filter(({ id, status }) => status === "done" && !earlier.has(id));
  const leftOut = new Set(unseen.length > MAX_FINISHED_UNSEEN ? unseen : []);
  return moved.flatMap((phase) => {
    const move = PHASE_MOVES[phase.status];
    return move && !leftOut.has(phase) ? [ofPhase(move, phase)] : [];
  });
}

function itemChanges(list: Exclude<ListName, "decision">, before: Item[], after: Item[]): Difference[] {
  const of = (what: keyof (typeof LISTS)[typeof list], item: Item) => {
    const [kind, lead] = LISTS[list][what];
    return ofItem(list, kind, lead, item);
  };
  const { kept, reworded, added, removed } = matchItems(before, after);
  const turned = [...kept, ...reworded].filter(([was, is]) => was.resolved !== is.resolved).map(([, is]) => is);
  return [
    // The line where it stood holds something else by now.
    ...removed.flatMap((item) => (item.resolved ? [] : of("dropped", { ...item, source: { file: item.source.file } }))),
    ...[...turned, ...added].map((item) => of(item.resolved ? "closed" : "opened", item)),
  ];
}

function gateChanges(before: Run, after: Run): Record<"closed" | "opened", Difference[]> {
  const onlyIn = (run: Run, other: Run) =>
    run.gates.filter((gate) => gate.waiting && !other.gates.some(({ id, waiting }) => waiting && id === gate.id));
  const opened = onlyIn(after, before);
  const askedAgain = (key: string) => opened.find((gate) => gate.key === key)?.since;
  return {
    closed: onlyIn(before, after).map((gate) =>
      ofGate("closed", { ...gate, source: { file: gate.source.file } }, askedAgain(gate.key)),
    ),
    opened: opened.map((gate) => ofGate("opened", gate, gate.since)),
  };
}

function logChanges(before: Run, after: Run): Difference[] {
  const known = new Set(before.log.map(({ at, text }) => `${at} ${text}`));
  return after.log
    .filter(({ at, text }) => !known.has(`${at} ${text}`))
    .slice(-MAX_LOG_ENTRIES)
    .map(ofLog);
}
