import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { runsQuery } from "@/components/runs/runs-query";
import { RunsScreen } from "@/components/runs/runs-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { type PageProps, urlParamsOf } from "@/components/ui/url-params";

export const metadata: Metadata = { title: "Runs" };

export default async function RunsPage(props: PageProps): Promise<ReactNode> {
  const params = await urlParamsOf(props);
  return (
    <Prefetch load={(client) => [client.prefetchQuery(runsQuery(params)), client.prefetchQuery(projectsQuery)]}>
      <RunsScreen />
    </Prefetch>
  );
}
