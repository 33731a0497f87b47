import type { ReactNode } from "react";
import { keyed } from "@/components/ui/keyed";
import { Link } from "@/components/ui/link";
import { runHref } from "@/lib/model/hrefs";
import { type Figure, hoursText } from "./figures";

const MOST_RANKED = 7;

/** The longest rows, each written over its bar, since a name is too long for an axis. */
export function Ranking({ rows }: Pick<Figure, "rows">): ReactNode {
  const longest = rows[0]?.values[0] ?? 1;
  return (
    <ol className="mt-3 flex h-56 flex-col gap-1">
      {keyed(rows.slice(0, MOST_RANKED), ({ label }) => label).map(
        ([
          key,
          {
            label,
            values: [hours = 0],
            run,
          },
        ]) => (
          <li key={key} className="flex h-7 items-center gap-3">
            <div className="relative flex h-full min-w-0 flex-1 items-center px-2">
              <span
                className="absolute inset-y-0 left-0 min-w-0.5 rounded bg-accent-solid/15"
                style={{ width: `${(hours / longest) * 100}%` }}
              />
              {run && (
                <Link href={runHref(run.id)} className="relative truncate leading-7 hover:underline">
                  {label} <span className="ml-1 text-muted">{run.title}</span>
                </Link>
              )}
            </div>
            <span className="w-16 shrink-0 text-right text-muted text-xs tabular-nums">{hoursText(hours)}</span>
          </li>
        ),
      )}
    </ol>
  );
}
