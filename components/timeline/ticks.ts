import type { Scale } from "./geometry";

export type Tick = { time: number; label: string };

type Unit = {
  milliseconds: number;
  steps: number[];
  /** The local time `count` units after the start of the next larger unit around `date`. */
  at: (date: Date, count: number) => Date;
  label: Intl.DateTimeFormatOptions;
};

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const DATE: Intl.DateTimeFormatOptions = { month: "short", day: "numeric" };

const UNITS: Unit[] = [
  {
    milliseconds: MINUTE,
    steps: [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720],
    at: (date, count) => new Date(date.getFullYear(), date.getMonth(), date.getDate(), 0, count),
    label: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  },
  {
    milliseconds: DAY,
    steps: [1, 2, 4, 7, 14],
    at: (date, count) => new Date(date.getFullYear(), date.getMonth(), 1 + count),
    label: DATE,
  },
  {
    milliseconds: 30.5 * DAY,
    steps: [1, 2, 3, 6],
    at: (date, count) => new Date(date.getFullYear(), count),
    label: { month: "short", year: "numeric" },
  },
  {
    milliseconds: 365 * DAY,
    steps: [1, 2, 5, 10, 50, 500, 5000],
    at: (date, count) => new Date(date.getFullYear() + count, 0),
    label: { year: "numeric" },
  },
];

const SPACINGS = UNITS.flatMap((unit) => unit.steps.map((step) => ({ ...unit, step })));

/** At most `most` round times on the axis, in the local time zone. */
export function ticksOf({ start, end }: Scale, most: number): Tick[] {
  const spacing = SPACINGS.find(({ milliseconds, step }) => (end - start) / (milliseconds * step) < most);
  if (!spacing) return [];
  const ticks: Tick[] = [];
  for (let count = 0; ; count += spacing.step) {
    const date = spacing.at(new Date(start), count);
    const time = date.getTime();
    if (!(time <= end)) return ticks;
    // When clocks go forward, two local times name one instant.
    if (time < start || time <= (ticks.at(-1)?.time ?? Number.NEGATIVE_INFINITY)) continue;
    // Among times of day, the first tick and each midnight say which day it is.
    const newDay = date.getDate() !== new Date(ticks.at(-1)?.time ?? Number.NaN).getDate();
    const midnight = date.getHours() + date.getMinutes() === 0;
    const style = spacing.label.hour && newDay ? { ...DATE, ...(!midnight && spacing.label) } : spacing.label;
    ticks.push({ time, label: date.toLocaleString("en", style) });
  }
}
