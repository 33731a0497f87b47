import type { PhaseStatus, RunStatus } from "../../model/run";
import { keyOf } from "../markdown/inline";

export const TARGETS = ["Transforming", "Executing", "Complete", "Failed"] as const;

export type Stage = (typeof TARGETS)[number] | "Initializing" | "Ready to Execute" | "Stopped" | "Interrupted";

export const STAGES: Record<Stage, { words: RegExp; status: RunStatus; next: readonly Stage[] }> = {
  Initializing: { words: /^(?:initiali[sz]|not started)/, status: "planned", next: ["Transforming", "Failed"] },
  "Ready to Execute": { words: /^ready\b/, status: "planned", next: ["Executing", "Failed"] },
  Transforming: { words: /^transform/, status: "running", next: ["Executing", "Failed"] },
  Executing: { words: /^(?:execut|running|in progress)/, status: "running", next: ["Complete", "Failed"] },
  Stopped: { words: /^(?:stopped|awaiting|waiting)/, status: "paused", next: ["Executing", "Failed"] },
  Interrupted: { words: /^(?:interrupted|paused)/, status: "paused", next: ["Executing", "Failed"] },
  Complete: { words: /^(?:all )?(?:complete|done|finished)/, status: "done", next: [] },
  Failed: { words: /^(?:failed|aborted|error)/, status: "failed", next: ["Executing"] },
};

const isStage = (name: string): name is Stage => Object.hasOwn(STAGES, name);

export const stageOf = (text: string): Stage | null =>
  Object.keys(STAGES)
    .filter(isStage)
    .find((stage) => STAGES[stage].words.test(keyOf(text))) ?? null;

const OUTCOMES: [RegExp, PhaseStatus][] = [
  [/^(?:complete|done|finished|success)/, "done"],
  [/^skip/, "skipped"],
  [/^(?:fail|partial|time ?out|timed out|error)/, "failed"],
  [/^(?:in progress|executing|running|active)/, "active"],
  [/^(?:pending|not started|todo|queued|waiting)/, "pending"],
];

/** What a summary or a task group's row says of its plan. */
export const outcomeOf = (text: string): PhaseStatus | null =>
  OUTCOMES.find(([words]) => words.test(keyOf(text)))?.[1] ?? (/^[✅✓✔]/u.test(text) ? "done" : null);
