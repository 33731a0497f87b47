import { useLocalTime } from "@/components/ui/local-time";
import type { Interval, Span } from "./geometry";

/** Says in words what a bar shows. */
export function useIntervalText(): (span: Span, interval: Interval | null) => string {
  const write = useLocalTime();
  const moment = (time: number) => `${write(time, "date")} ${write(time, "time")}`;
  return (span, interval) => {
    if (!interval) return "Times unknown";
    const start = moment(interval.start);
    if (interval.point) return span.from === null ? `Ended ${start}; start unknown` : `Began ${start}; end unknown`;
    return interval.ongoing ? `Since ${start}` : `${start} to ${moment(interval.end)}`;
  };
}
