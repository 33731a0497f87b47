import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { insightsQuery } from "@/components/insights/insights-query";
import { InsightsScreen } from "@/components/insights/insights-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { type PageProps, urlParamsOf } from "@/components/ui/url-params";

export const metadata: Metadata = { title: "Insights" };

export default async function InsightsPage(props: PageProps): Promise<ReactNode> {
  const params = await urlParamsOf(props);
  return (
    <Prefetch load={(client) => [client.prefetchQuery(insightsQuery(params)), client.prefetchQuery(projectsQuery)]}>
      <InsightsScreen />
    </Prefetch>
  );
}
