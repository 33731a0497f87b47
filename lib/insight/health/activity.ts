import { DORMANT_AFTER_DAYS } from "../../model/limits";
import type { Run } from "../../model/run";
import { isFinished } from "../../model/states";

export const minutesBetween = (from: string, to: Date | string): number =>
  (new Date(to).getTime() - Date.parse(from)) / 60_000;

export const isDormant = (run: Run, now: Date): boolean =>
  !isFinished(run.status) &&
  run.updatedAt !== null &&
  minutesBetween(run.updatedAt, now) > DORMANT_AFTER_DAYS * 24 * 60;
