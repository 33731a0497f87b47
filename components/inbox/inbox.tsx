"use client";

import { useInfiniteQuery, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { ChevronDown, ChevronLeft, ChevronUp } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { SNOOZE_CHECK_MS } from "@/components/api/queries";
import { Button } from "@/components/ui/button";
import { useShortcuts } from "@/components/ui/use-shortcuts";
import { GateReview } from "./gate-review";
import { AnsweredVerdict, QueueCleared } from "./outcomes";
import { isUnderway, releaseHeld, useOutgoing } from "./outgoing";
import { UNDONE } from "./outgoing-tray";
import { queuePages, reviewQuery } from "./place";
import { Queue } from "./queue";
import { usePlace } from "./use-place";

/** More of the queue is fetched when the open gate is this near its end. */
const LOOK_AHEAD = 5;

/** A phone stops the timers of a page that is out of sight, so that counts as leaving too. */
function useSendOnLeaving(): void {
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener("visibilitychange", releaseHeld, listening);
    window.addEventListener("pagehide", releaseHeld, listening);
    return () => {
      listening.abort();
      releaseHeld();
    };
  }, []);
}

export function Inbox(): ReactNode {
  const client = useQueryClient();
  const [place, go] = usePlace();
  const { view } = place;
  const pages = useInfiniteQuery({ ...queuePages(view), refetchInterval: SNOOZE_CHECK_MS });
  const underway = new Set(useOutgoing().flatMap((answer) => (isUnderway(answer) ? answer.gateId : [])));
  const listed = pages.data?.pages.flatMap(({ items }) => items) ?? [];
  const gates = listed.filter(({ id }) => !underway.has(id));
  const total = (pages.data?.pages[0]?.total ?? 0) - (listed.length - gates.length);

  // The queue of an earlier visit is shown until the present one arrives, but its gates may have closed.
  const [current, setCurrent] = useState(false);
  if (!current && pages.data && (!pages.isStale || pages.isFetchedAfterMount)) setCurrent(true);

  // The first gate stays open once it is shown: a change of order must not swap the question under the reader.
  const [first, setFirst] = useState<string>();
  const named = place.gate && !underway.has(place.gate) ? place.gate : undefined;
  const chosen = Boolean(named ?? place.verdict);
  const fallback = chosen || !current ? undefined : first && !underway.has(first) ? first : gates[0]?.id;
  if (fallback !== first) setFirst(fallback);
  const openId = named ?? fallback;

  const index = gates.findIndex(({ id }) => id === openId);
  const [previous, next] = [gates[index - 1]?.id, gates[index + 1]?.id];
  const open = (gate: string | undefined): void => {
    setFirst(undefined);
    go({ view, gate });
  };
  const openNext = (): void => open(next ?? previous);

  useSendOnLeaving();
  useShortcuts({ j: next !== undefined && (() => open(next)), k: previous !== undefined && (() => open(previous)) });
  useEffect(() => {
    if (next && current) void client.prefetchQuery(reviewQuery(next));
  }, [client, next, current]);
  const { fetchNextPage } = pages;
  const nearEnd = pages.hasNextPage && !pages.isFetching && !pages.isError && gates.length - index <= LOOK_AHEAD;
  useEffect(() => {
    if (nearEnd) void fetchNextPage();
  }, [nearEnd, fetchNextPage]);
  useEffect(() => {
    const reopen = (event: Event): void => {
      if (event instanceof CustomEvent) go({ view, gate: event.detail });
    };
    window.addEventListener(UNDONE, reopen);
    return () => window.removeEventListener(UNDONE, reopen);
  }, [go, view]);

  const onNext = (next ?? previous) ? openNext : undefined;
  return (
    <div className="flex flex-1">
      <div className={clsx("min-w-0 flex-1 lg:w-70 lg:flex-none lg:border-r", chosen && "max-lg:hidden")}>
        <Queue
          place={{ ...place, gate: openId }}
          gates={gates}
          total={total}
          pages={pages}
          onGo={(to) => {
            setFirst(undefined);
            go(to, "pushState");
          }}
        />
      </div>
      <div data-open={chosen || undefined} className={clsx("flex min-w-0 flex-1 flex-col", !chosen && "max-lg:hidden")}>
        <div className="flex items-center justify-between px-1.5 pt-1.5 lg:hidden">
          <Button variant="ghost" icon={ChevronLeft} onClick={() => open(undefined)}>
            All questions
          </Button>
          {index >= 0 && (
            <span className="flex items-center text-faint text-xs tabular-nums">
              <span className="mr-1.5">
                {index + 1} of {total.toLocaleString("en")}
              </span>
              <Button
                variant="ghost"
                icon={ChevronUp}
                aria-label="Previous question"
                disabled={!previous}
                onClick={() => open(previous)}
              />
              <Button
                variant="ghost"
                icon={ChevronDown}
                aria-label="Skip to the next question"
                disabled={!next}
                onClick={() => open(next)}
              />
            </span>
          )}
        </div>
        {openId ? (
          <GateReview key={openId} gateId={openId} onDone={openNext} onNext={onNext} />
        ) : place.verdict ? (
          <AnsweredVerdict verdictId={place.verdict} onNext={onNext} />
        ) : (
          current && <QueueCleared view={view} />
        )}
      </div>
    </div>
  );
}
