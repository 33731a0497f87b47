import { useLocalTime } from "@/components/ui/local-time";
import { duration } from "@/components/ui/wording";
import { isDateOnly } from "@/lib/model/days";
import type { Interval, Span } from "./geometry";

const DAY_MS = 86_400_000;

/** Says in words what a bar shows. */
export function useIntervalText(): (span: Span, interval: Interval | null) => string {
  const write = useLocalTime();
  const moment = (time: number) => `${write(time, "date")} ${write(time, "time")}`.trim();
  return (span, interval) => {
    if (!interval) return "Times unknown";
    const start = moment(interval.start);
    if (interval.point) return span.from === null ? `Ended ${start}; start unknown` : `Began ${start}; end unknown`;
    return interval.ongoing ? `Since ${start}` : `${start} to ${moment(interval.end)}`;
  };
}

/** How long a bar lasted: "" when that is unknown, and whole days at best when an end is a bare date. */
export function lengthText(interval: Interval | null): string {
  if (!interval || interval.point || (interval.start === interval.end && !interval.ongoing)) return "";
  const length = interval.end - interval.start;
  const rough = [interval.start, interval.end].some((time) => isDateOnly(new Date(time).toISOString()));
  return rough ? `~${duration(Math.max(length, DAY_MS))}` : duration(length);
}
