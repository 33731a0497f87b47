import type { Finding } from "../../model/finding";
import type { Progress, Run } from "../../model/run";
import { isFinished } from "../../model/states";
import type { Thresholds } from "../../model/thresholds";
import { isDormant } from "./activity";
import { costFindings, countFindings, timeFindings } from "./limits";
import { loopFindings } from "./loops";
import { fileClaim, progressText } from "./wording";

export type HealthInput = {
  run: Run;
  now: Date;
  thresholds: Thresholds;
  /** When the longest waiting gate was first seen, for files that do not say when they asked. */
  waitingSince?: string | null;
  /** The progress before its latest change. */
  previousProgress?: Progress | null;
  /** What git and GitHub had to say. */
  outside?: readonly Finding[];
};

const GRAVITY: Record<Finding["kind"], number> = { damaged: 0, contradiction: 1, stuck: 2, notice: 3 };

/** Gravest first. The same input gives the same findings until a limit is passed, whatever the time. */
export function healthOf({
  run,
  now,
  thresholds,
  waitingSince,
  previousProgress,
  outside = [],
}: HealthInput): Finding[] {
  const stuck = isFinished(run.status)
    ? []
    : [
        ...timeFindings(run, now, thresholds, waitingSince ?? null),
        ...countFindings(run, thresholds),
        ...loopFindings(run.log, thresholds),
        ...costFindings(run),
      ];
  // A run left alone for weeks was put aside, which is no reason for an alarm.
  const calmed = isDormant(run, now) ? stuck.map((finding): Finding => ({ ...finding, kind: "notice" })) : stuck;
  return [
    ...damage(run),
    ...run.contradictions,
    ...setback(run.progress, previousProgress),
    ...calmed,
    ...outside,
  ].sort((a, b) => GRAVITY[a.kind] - GRAVITY[b.kind]);
}

const damage = (run: Run): Finding[] =>
  run.diagnostics
    .filter(({ level }) => level === "error")
    .map(({ code, message, source }) => ({
      kind: "damaged",
      code,
      message,
      claims: [fileClaim(source, "cannot be read")],
      believe: null,
    }));

/** A change of scope, or a new milestone after a finished one, also lowers a percentage; neither is a setback. */
function setback(now: Progress | null, before: Progress | null | undefined): Finding[] {
  if (!now || !before || before.percent >= 100 || now.percent >= before.percent) return [];
  if (now.unit !== before.unit || now.total !== before.total) return [];
  return [
    {
      kind: "contradiction",
      code: "progress-went-backwards",
      message: `Progress went back from ${progressText(before)} to ${progressText(now)}.`,
      claims: [fileClaim(now.source, progressText(now)), { origin: "its last version", value: progressText(before) }],
      believe: "The last version, unless work was reopened on purpose: an agent may have written from an old copy.",
    },
  ];
}
