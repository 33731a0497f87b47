import type { ReactNode } from "react";
import { verdictHref } from "@/components/ui/hrefs";
import { Link } from "@/components/ui/link";
import { LocalTime, useLocalTime } from "@/components/ui/local-time";
import { LongText } from "@/components/ui/long-text";
import { SourceLink } from "@/components/ui/source-link";
import { IconLabel } from "@/components/ui/status";
import type { HistoryEvent } from "@/lib/model/api/history";
import { EVENT_LOOKS } from "./event-looks";
import { RunLink } from "./run-link";

function EventRow({ event, withRun }: { event: HistoryEvent; withRun?: boolean }): ReactNode {
  return (
    <li className="flex items-start gap-2.5 px-3.5 py-1.5">
      <LocalTime at={event.at} as="time" className="w-9 shrink-0 text-faint text-xs tabular-nums leading-5" />
      <IconLabel look={EVENT_LOOKS[event.kind]} iconOnly className="mt-0.75" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start justify-between gap-x-4">
        <LongText className="flex-1 basis-72">{event.summary}</LongText>
        <p className="flex max-w-full flex-wrap items-baseline gap-x-2.5 text-faint text-xs leading-5 *:max-w-60">
          {withRun && <RunLink {...event} />}
          {event.commit && (
            <code title={`Commit ${event.commit}`} className="text-[11px]">
              {event.commit.slice(0, 7)}
            </code>
          )}
          {event.kind === "verdict-given" && (
            <Link href={verdictHref(event.subject)} className="hover:text-accent hover:underline">
              Trail
            </Link>
          )}
          {/* A log entry is dated by its own words, which may be older than any stored state of its file. */}
          <SourceLink runId={event.runId} source={event.source} at={event.kind === "logged" ? null : event.at} />
        </p>
      </div>
    </li>
  );
}

/** Events, newest first, under the day on which each happened for the visitor. */
export function EventsByDay({ events, withRun }: { events: HistoryEvent[]; withRun?: boolean }): ReactNode {
  const write = useLocalTime();
  const days = new Map<string, HistoryEvent[]>();
  for (const event of events) {
    const day = write(event.at, "day");
    days.set(day, [...(days.get(day) ?? []), event]);
  }
  const Heading = withRun ? "h2" : "h3";
  return (
    <div className="divide-y">
      {[...days].map(([day, ofDay]) => (
        <div key={day} className="pb-1.5">
          <Heading className="px-3.5 pt-2.5 pb-1 font-medium text-muted text-xs">{day}</Heading>
          <ol>
            {ofDay.map((event) => (
              <EventRow key={event.id} event={event} withRun={withRun} />
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}
