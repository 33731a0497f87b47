import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { EventsByDay } from "@/components/history/events-by-day";
import { VerdictList } from "@/components/history/verdict-list";
import { Section } from "@/components/ui/page";
import { Paged } from "@/components/ui/paged";
import { runEventsQuery, runVerdictsQuery } from "./run-queries";

export function RunVerdicts({ runId }: { runId: string }): ReactNode {
  const query = useInfiniteQuery(runVerdictsQuery(runId));
  const total = query.data?.pages[0]?.total;
  if (total === 0) return null;
  return (
    <Section id="verdicts" title="Verdicts" count={total}>
      <Paged query={query} idOf={({ id }) => id} empty={null}>
        {(verdicts) => <VerdictList verdicts={verdicts} />}
      </Paged>
    </Section>
  );
}

export function RunEvents({ runId }: { runId: string }): ReactNode {
  const query = useInfiniteQuery(runEventsQuery(runId));
  const empty = <p className="px-3.5 py-2.5 text-muted">Changes to this run's files will be listed here.</p>;
  return (
    <Section id="history" title="History" count={query.data?.pages[0]?.total}>
      <Paged query={query} idOf={({ id }) => id} empty={empty}>
        {(events) => <EventsByDay events={events} />}
      </Paged>
    </Section>
  );
}
