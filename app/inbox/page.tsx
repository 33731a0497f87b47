import type { QueryClient } from "@tanstack/react-query";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { apiQuery, overviewQuery } from "@/components/api/queries";
import { Inbox } from "@/components/inbox/inbox";
import { answeredQuery, type Place, placeOf, queuePages, reviewQuery } from "@/components/inbox/place";

export const metadata: Metadata = { title: "Inbox" };

async function loadQueueAndPane(client: QueryClient, { view, gate, verdict }: Place): Promise<void> {
  await client.prefetchInfiniteQuery(queuePages(view));
  if (verdict) return client.prefetchQuery(apiQuery("GET /verdicts/{id}", { params: { id: verdict } }));
  const open = gate ?? client.getQueryData(queuePages(view).queryKey)?.pages[0]?.items[0]?.id;
  if (open) await client.prefetchQuery(reviewQuery(open));
}

type Props = { searchParams: Promise<Record<string, unknown>> };

export default async function InboxPage({ searchParams }: Props): Promise<ReactNode> {
  const place = placeOf(await searchParams);
  return (
    <Prefetch
      load={(client) => [
        loadQueueAndPane(client, place),
        client.prefetchQuery(overviewQuery),
        client.prefetchQuery(answeredQuery),
      ]}
    >
      <Inbox />
    </Prefetch>
  );
}
