import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { briefQuery } from "@/components/brief/brief-query";
import { BriefScreen } from "@/components/brief/brief-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { type PageProps, urlParamsOf } from "@/components/ui/url-params";

export const metadata: Metadata = { title: "Brief" };

export default async function BriefPage(props: PageProps): Promise<ReactNode> {
  const params = await urlParamsOf(props);
  return (
    <Prefetch load={(client) => [client.prefetchQuery(briefQuery(params)), client.prefetchQuery(projectsQuery)]}>
      <BriefScreen />
    </Prefetch>
  );
}
