import type { Phase, PhaseStatus } from "../../model/run";
import type { Files } from "../files";
import { keyOf } from "../markdown/inline";
import type { Mention, PlanCount } from "./mentions";
import type { Milestone, Milestones } from "./milestones";
import { type PhaseFolder, stepsOf, timesOf } from "./phase-folders";
import { compareIds, isBacklog } from "./phase-ids";

/** A phase with all that the files say of it. */
export type KnownPhase = {
  phase: Phase;
  milestone: Milestone | null;
  /** Null until it is known how many there are. */
  plans: PlanCount | null;
  mentions: Mention[];
  folder: PhaseFolder | undefined;
  /** Backlog and dropped phases count towards nothing, nor does an earlier milestone's use of the same number. */
  counts: boolean;
};

type Group = [Mention, ...Mention[]];

const MOST_REUSES = 50;

const firstWord = ({ name }: Mention): string => keyOf(name.slice(0, 40)).split(" ", 1)[0] ?? "";

/** Some projects number each milestone's phases from 1 again. */
function isOtherPhase([known]: Group, mention: Mention): boolean {
  if (known.milestone && mention.milestone) return known.milestone !== mention.milestone;
  return known.kind === mention.kind && Boolean(known.milestone?.shipped) !== Boolean(mention.milestone?.shipped);
}

function groupMentions(mentions: readonly Mention[]): Group[][] {
  const byId = new Map<string, Group[]>();
  for (const mention of mentions) {
    const groups = byId.get(mention.id) ?? [];
    byId.set(mention.id, groups);
    const group =
      groups.findLast(([known]) => firstWord(known) === firstWord(mention)) ??
      groups.findLast((each) => groups.length >= MOST_REUSES || !isOtherPhase(each, mention));
    if (group) group.push(mention);
    else groups.push([mention]);
  }
  return [...byId.values()];
}

/** Agents forget to tick a box far more often than they tick one wrongly, so the furthest status is believed. */
const FURTHEST: PhaseStatus[] = ["skipped", "done", "failed", "active"];

function countPlans(group: Group, listed: PlanCount): PlanCount | null {
  const counts = [...group.flatMap(({ plans }) => plans ?? []), listed];
  const total = counts.reduce((most, count) => Math.max(most, count.total), 0);
  const done = counts.reduce((most, count) => Math.max(most, count.done), 0);
  return total > 0 ? { done: Math.min(done, total), total } : null;
}

function merge(group: Group, milestone: Milestone | null, folder: PhaseFolder | undefined, files: Files): KnownPhase {
  const [{ id, source }] = group;
  const steps = stepsOf(group.find((mention) => mention.steps?.length)?.steps ?? [], folder);
  const plans = countPlans(group, { done: steps.filter((step) => step.status === "done").length, total: steps.length });
  const said = FURTHEST.find((status) => group.some((mention) => mention.status === status));
  const ranOut = plans?.done === plans?.total && plans && group.every((mention) => mention.status === null);
  const finished = said !== "skipped" && (milestone?.shipped || (!said && ranOut));
  const status = finished ? "done" : (said ?? (plans?.done ? "active" : "pending"));
  if (plans && status === "done") plans.done = plans.total;

  const times = timesOf(files, folder);
  const ended = status === "done" ? (group.find((each) => each.finishedAt)?.finishedAt ?? times.finishedAt()) : null;
  const { startedAt } = times;
  // A bare day is its midnight, which may be before a start on that same day.
  const finishedAt = ended && startedAt && ended < startedAt ? startedAt : ended;
  const phase: Phase = {
    id,
    name: group.find((mention) => mention.name)?.name ?? `Phase ${id}`,
    status,
    source,
    ...(isBacklog(id) ? { milestone: "Backlog" } : milestone && { milestone: milestone.id }),
    ...(steps.length > 0 && { steps }),
    ...(startedAt && { startedAt }),
    ...(finishedAt && { finishedAt }),
  };
  return { phase, milestone, plans, mentions: group, folder, counts: status !== "skipped" && !isBacklog(id) };
}

/** In the order of their numbers, after any earlier uses of those numbers, whose ids gain their milestone: "v1.0/2". */
export function mergePhases(
  mentions: readonly Mention[],
  milestones: Milestones,
  folders: readonly PhaseFolder[],
  files: Files,
): KnownPhase[] {
  const folderOf = new Map(folders.map((folder) => [folder.id, folder]));
  const byRange = milestones.byRange();
  const stated = (group: Group) => group.find((mention) => mention.milestone)?.milestone ?? null;
  const earlier = new Map<string, KnownPhase>();
  const phases = groupMentions(mentions).flatMap((groups) => {
    const newestFirst = groups.toSorted((a, b) => compareIds(stated(b)?.id ?? "w", stated(a)?.id ?? "w"));
    const live = groups.find((group) => !stated(group)?.shipped) ?? newestFirst[0];
    if (!live) return [];
    for (const group of groups.filter((each) => each !== live)) {
      const known = merge(group, stated(group), undefined, files);
      known.phase.id = `${known.milestone?.id ?? "earlier"}/${known.phase.id}`;
      earlier.set(known.phase.id, { ...known, counts: false });
    }
    const [{ id }] = live;
    // A range alone does not make a phase shipped when its own box is open: its number may be in use again.
    const ranged = byRange(id);
    const isReused =
      ranged?.shipped &&
      (groups.length > 1 || live.some(({ status }) => status === "pending")) &&
      !live.some(({ status }) => status === "done");
    return [merge(live, stated(live) ?? (isReused ? null : ranged), folderOf.get(id), files)];
  });
  const byId = (a: KnownPhase, b: KnownPhase) => compareIds(a.phase.id, b.phase.id);
  return [...[...earlier.values()].sort(byId), ...phases.sort(byId)];
}
