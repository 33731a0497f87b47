import { isDateOnly } from "./days";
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
  quoted,
} from "./differences";
import { matchItems, saysAllOf } from "./rewording";
import type { Decision, Item, LogEntry, PhaseStatus, Run } from "./run";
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
    ...logAndDecisions(newInLog(before, after), matchItems(before.decisions, after.decisions).added),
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
  ...logAndDecisions(run.log, run.decisions).filter(({ statedAt }) => statedAt),
  ...run.phases.flatMap((phase) => {
    const move = PHASE_MOVES[phase.status];
    const started = move && phase.startedAt ? [ofPhase("started", phase)] : [];
    return move && move !== "started" && phase.finishedAt ? [...started, ofPhase(move, phase)] : started;
  }),
  ...(isFinished(run.status) && run.finishedAt ? [ofStatus(null, run)] : []),
];

function phaseChanges(before: Run, after: Run): Difference[] {
  const earlier = new Map(before.phases.map(({ id, status }) => [id, status]));
  const labels = new Set(after.phases.map(({ id, name }) => `${id} ${name}`));
  // A new milestone or an inserted phase may give the others new numbers.
  const displaced = before.phases.filter(({ id, name }) => !labels.has(`${id} ${name}`));
  const renumbered = new Map(displaced.map(({ name, status }) => [name, status]));
  const moved = after.phases.filter(({ id, name, status }) => (renumbered.get(name) ?? earlier.get(id)) !== status);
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
  const dropped = removed.filter(({ resolved }) => !resolved);
  // An open item that goes as a resolved one comes was rewritten to say how it ended.
  const retold = new Set(added.filter(({ resolved }) => resolved).slice(0, dropped.length));
  const news = [...turned, ...added.filter((item) => !retold.has(item))];
  return [
    // The line where it stood holds something else by now.
    ...dropped.map((item) => of("dropped", { ...item, source: { file: item.source.file } })),
    ...news.map((item) => of(item.resolved ? "closed" : "opened", item)),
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

function newInLog(before: Run, after: Run): LogEntry[] {
  const known = new Set(before.log.map(({ at, text }) => `${at} ${text}`));
  return after.log.filter(({ at, text }) => !known.has(`${at} ${text}`));
}

/** Some frameworks also log each decision. The two are one event, in the fuller of their wordings. */
function logAndDecisions(log: readonly LogEntry[], decisions: readonly Decision[]): Difference[] {
  const left = new Set(log.slice(-MAX_LOG_ENTRIES));
  const made = decisions.map((decision) => {
    const difference = ofDecision(decision);
    const near = [...left].filter(({ at }) => !decision.at || isSameMoment(at, decision.at));
    const fuller = near.find(({ text }) => saysAllOf(decision.text, text));
    const echo = fuller ?? near.find(({ text }) => saysAllOf(text, difference.summary));
    if (echo) left.delete(echo);
    return fuller ? { ...difference, summary: quoted(fuller.text), statedAt: decision.at ?? fuller.at } : difference;
  });
  return [...[...left].map(ofLog), ...made];
}

const isSameMoment = (a: string, b: string): boolean =>
  isDateOnly(a) || isDateOnly(b) ? a.slice(0, 10) === b.slice(0, 10) : a.slice(0, 16) === b.slice(0, 16);
