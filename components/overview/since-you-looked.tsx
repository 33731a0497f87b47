import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { runHref } from "@/components/ui/hrefs";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { Pending } from "@/components/ui/states";
import { plural } from "@/components/ui/wording";
import type { HistoryEvent } from "@/lib/model/api/history";
import { recentEventsQuery } from "./recent-events-query";
import { markSeen, useLastLook } from "./use-last-look";

function Change({ event, unseen }: { event: HistoryEvent; unseen: boolean }): ReactNode {
  return (
    <li className="relative -mx-2 flex gap-2.5 rounded-md px-2 py-1.5 hover:bg-hover">
      <span className={clsx("mt-1.75 size-1.5 shrink-0 rounded-full", unseen ? "bg-accent-solid" : "bg-line-strong")} />
      <div className="min-w-0 flex-1">
        <Link href={runHref(event.runId)} className={clsx("row-link", !unseen && "text-muted")}>
          {unseen && <span className="sr-only">New: </span>}
          <span className="line-clamp-2">{event.summary}</span>
        </Link>
        <p className="flex justify-between gap-3 text-faint text-xs">
          <span className="truncate">
            {event.projectName} · {event.runTitle}
          </span>
          <RelativeTime at={event.at} />
        </p>
      </div>
    </li>
  );
}

export function SinceYouLooked(): ReactNode {
  const query = useQuery(recentEventsQuery);
  const since = useLastLook();
  const events = query.data?.items ?? [];
  const unseen = events.filter(({ at }) => since !== null && at > since);
  const more = unseen.length === events.length && query.data?.nextCursor;
  const description = since ? (
    <>
      {unseen.length === 0 ? "Nothing new" : `${more ? "At least " : ""}${plural(unseen.length, "change")}`} since{" "}
      <RelativeTime at={since} />.
    </>
  ) : (
    "From your next visit, what is new is marked."
  );
  const clear = unseen.length > 0 && (
    <Button variant="ghost" size="sm" onClick={markSeen}>
      Mark seen
    </Button>
  );
  return (
    <Section title="Since you last looked" description={description} actions={clear}>
      {!query.data && <Pending query={query} />}
      <ul>
        {events.map((event) => (
          <Change key={event.id} event={event} unseen={unseen.includes(event)} />
        ))}
      </ul>
      <Link href="/history" className="link mt-1 ml-4 inline-block py-1 text-xs">
        All history
      </Link>
    </Section>
  );
}
