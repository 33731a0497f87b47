import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { overviewQuery } from "@/components/api/queries";
import { Overview } from "@/components/overview/overview";
import { recentEventsQuery } from "@/components/overview/recent-events-query";

// A layout's title template does not reach the page beside it.
export const metadata: Metadata = { title: "Overview · Missiondeck" };

export default function OverviewPage(): ReactNode {
  return (
    <Prefetch load={(client) => [client.prefetchQuery(overviewQuery), client.prefetchQuery(recentEventsQuery)]}>
      <Overview />
    </Prefetch>
  );
}
