import { type UseInfiniteQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { overviewQuery } from "@/components/api/queries";
import { Button } from "@/components/ui/button";
import { Segments } from "@/components/ui/inputs";
import { RelativeTime } from "@/components/ui/relative-time";
import { Pending } from "@/components/ui/states";
import { IconLabel } from "@/components/ui/status";
import { stageLook, VERDICT_LOOKS } from "@/components/verdicts/looks";
import type { InboxGate } from "@/lib/model/api/gates";
import type { Verdict } from "@/lib/model/verdict";
import { hasWords, useDraft } from "./draft";
import { GatePlace } from "./gate-place";
import { EmptyQueue } from "./outcomes";
import { answeredQuery, type Place, placeHref, type View } from "./place";

type Navigation = { place: Place; onGo: (place: Place) => void };

function Row({ to, place, onGo, children }: Navigation & { to: Place; children: ReactNode }): ReactNode {
  const current = placeHref(to) === placeHref(place);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <li ref={row} className="scroll-mt-24 scroll-mb-16">
      <a
        href={placeHref(to)}
        aria-current={current || undefined}
        onClick={(event) => {
          if (event.metaKey || event.ctrlKey || event.shiftKey) return;
          event.preventDefault();
          onGo(to);
        }}
        className="flex flex-col gap-0.5 rounded-md px-2.5 py-2.5 -outline-offset-2 hover:bg-hover lg:py-2 lg:aria-[current]:bg-accent-soft"
      >
        {children}
      </a>
    </li>
  );
}

function GateLines({ gate }: { gate: InboxGate }): ReactNode {
  const drafted = hasWords(useDraft(gate.id));
  return (
    <>
      <span className="flex items-start gap-2">
        <span className="line-clamp-2 min-w-0 flex-1 font-medium max-lg:text-base">{gate.title}</span>
        <RelativeTime at={gate.waitingSince} elapsed className="text-faint text-xs leading-5" />
      </span>
      <span className="truncate text-muted text-xs">
        {drafted && <span className="font-medium text-accent">Draft · </span>}
        <GatePlace gate={gate} />
      </span>
    </>
  );
}

function Verdicts({ title, verdicts, ...navigation }: Navigation & { title: string; verdicts: Verdict[] }): ReactNode {
  if (verdicts.length === 0) return null;
  return (
    <section aria-label={title} className="py-3">
      <h2 className="px-2.5 pb-1 font-medium text-faint text-xs">{title}</h2>
      <ul>
        {verdicts.map((verdict) => (
          <Row key={verdict.id} to={{ view: navigation.place.view, verdict: verdict.id }} {...navigation}>
            <span className="flex items-center gap-2 text-muted">
              <IconLabel look={VERDICT_LOOKS[verdict.verdict]} iconOnly />
              <span className="truncate">{verdict.gateTitle}</span>
            </span>
            <span className="truncate pl-5.5 text-faint text-xs">
              {stageLook(verdict).label} · {verdict.projectName} · <RelativeTime at={verdict.at} />
            </span>
          </Row>
        ))}
      </ul>
    </section>
  );
}

type Props = Navigation & { gates: InboxGate[]; total: number; pages: UseInfiniteQueryResult<unknown> };

export function Queue({ gates, total, pages, ...navigation }: Props): ReactNode {
  const { view } = navigation.place;
  const overview = useQuery(overviewQuery).data;
  const lost = overview?.lostVerdicts ?? [];
  const answered = useQuery(answeredQuery).data?.items.filter(({ id }) => !lost.some((other) => other.id === id)) ?? [];
  const { snoozedGates = 0, dormantGates = 0 } = overview?.counts ?? {};
  const views: { value: View; label: string; offered: boolean }[] = [
    { value: "inbox", label: "Waiting", offered: true },
    { value: "snoozed", label: `Snoozed ${snoozedGates}`, offered: snoozedGates > 0 },
    { value: "dormant", label: `Dormant ${dormantGates}`, offered: dormantGates > 0 },
  ];
  const options = views.filter(({ value, offered }) => offered || value === view);
  return (
    <div className="px-1.5 pb-2 lg:sticky lg:top-(--banners) lg:max-h-[calc(100dvh-var(--banners))] lg:overflow-y-auto">
      <header className="flex flex-col items-start gap-2.5 bg-canvas px-2.5 pt-5 pb-2.5 lg:sticky lg:top-0 lg:z-10">
        <div className="flex items-baseline gap-2">
          <h1 className="font-semibold text-xl tracking-tight lg:text-lg">Inbox</h1>
          {total > 0 && <span className="text-faint tabular-nums">{total.toLocaleString("en")}</span>}
        </div>
        {options.length > 1 && (
          <Segments label="Queue" value={view} options={options} onChange={(to) => navigation.onGo({ view: to })} />
        )}
      </header>
      <Verdicts title="Did not hold" verdicts={lost} {...navigation} />
      {!pages.data && <Pending query={pages} />}
      <ul aria-label="Questions">
        {gates.map((gate) => (
          <Row key={gate.id} to={{ view, gate: gate.id }} {...navigation}>
            <GateLines gate={gate} />
          </Row>
        ))}
      </ul>
      {pages.hasNextPage && (
        <Button
          variant="ghost"
          className="w-full"
          busy={pages.isFetchingNextPage}
          onClick={() => pages.fetchNextPage()}
        >
          Show more
        </Button>
      )}
      {pages.isSuccess && gates.length === 0 && (
        <div className="lg:hidden">
          <EmptyQueue view={view} />
        </div>
      )}
      <Verdicts title="Answered" verdicts={answered} {...navigation} />
    </div>
  );
}
