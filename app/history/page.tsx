import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { eventsQuery, verdictsQuery } from "@/components/history/history-queries";
import { HistoryScreen } from "@/components/history/history-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { type PageProps, urlParamsOf } from "@/components/ui/url-params";

export const metadata: Metadata = { title: "History" };

export default async function HistoryPage(props: PageProps): Promise<ReactNode> {
  const params = await urlParamsOf(props);
  return (
    <Prefetch
      load={(client) => [
        params.view === "verdicts"
          ? client.prefetchInfiniteQuery(verdictsQuery)
          : client.prefetchInfiniteQuery(eventsQuery(params)),
        client.prefetchQuery(projectsQuery),
      ]}
    >
      <HistoryScreen />
    </Prefetch>
  );
}
