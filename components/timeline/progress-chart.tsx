import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { keyed } from "@/components/ui/keyed";
import { LocalTime } from "@/components/ui/local-time";
import type { Timeline } from "@/lib/model/api/history";
import { positionOf, scaleOver, stepPath } from "./geometry";
import { Axis, useTicks } from "./track";

/** The line holds its last value up to `until`. `at` is marked on it. */
type Props = { progress: Timeline["progress"]; until: string | undefined; at: string | null };

export function ProgressChart({ progress, until, at }: Props): ReactNode {
  const points = progress.map((point) => ({ ...point, time: Date.parse(point.at) }));
  const times = [...points.map(({ time }) => time), ...(until ? [Date.parse(until)] : [])];
  const scale = scaleOver(times.map((time) => ({ start: time, end: time })));
  const ticks = useTicks(scale, 4);
  const [first, last] = [points[0], points.at(-1)];
  if (!scale || !first || !last) {
    return <p className="card px-3 py-2.5 text-muted">All its changes came at one moment.</p>;
  }
  const line = `${stepPath(points, scale)}H100`;
  const cursor = at && Math.min(100, Math.max(0, positionOf(Date.parse(at), scale)));
  return (
    <div className="card px-3 pt-4 pb-1">
      <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1.5">
        <div aria-hidden className="-my-2 flex flex-col justify-between text-right text-[11px] text-faint leading-4">
          <span>100%</span>
          <span>50%</span>
          <span>0%</span>
        </div>
        <svg
          role="img"
          aria-label={`Progress went from ${Math.round(first.percent)}% to ${Math.round(last.percent)}%`}
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          className="h-24 w-full overflow-visible fill-none *:[vector-effect:non-scaling-stroke]"
        >
          <path d="M0 0H100M0 50H100M0 100H100" className="stroke-line" />
          <path d={`${line}V100H${positionOf(first.time, scale)}Z`} className="fill-accent-solid/10" />
          <path d={line} strokeWidth={1.5} strokeLinejoin="round" className="stroke-accent" />
          {cursor !== null && <path d={`M${cursor} 0V100`} strokeDasharray="3 2" className="stroke-ink" />}
        </svg>
        <Axis ticks={ticks} className="col-start-2" />
      </div>
      <Disclosure summary={<span className="text-xs">Show the figures</span>}>
        <ol className="pb-2 text-muted text-xs tabular-nums leading-5">
          {keyed(points, (point) => point.at).map(([key, point]) => (
            <li key={key} className="flex justify-between">
              <LocalTime at={point.at} /> {Math.round(point.percent)}%
            </li>
          ))}
        </ol>
      </Disclosure>
    </div>
  );
}
