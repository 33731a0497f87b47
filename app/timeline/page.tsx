import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { portfolioQuery } from "@/components/timeline/portfolio-query";
import { PortfolioScreen } from "@/components/timeline/portfolio-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { type PageProps, urlParamsOf } from "@/components/ui/url-params";

export const metadata: Metadata = { title: "Timeline" };

export default async function TimelinePage(props: PageProps): Promise<ReactNode> {
  const params = await urlParamsOf(props);
  return (
    <Prefetch
      load={(client) => [client.prefetchInfiniteQuery(portfolioQuery(params)), client.prefetchQuery(projectsQuery)]}
    >
      <PortfolioScreen />
    </Prefetch>
  );
}
