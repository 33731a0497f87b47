import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { entriesQuery } from "@/components/entries/entries-query";
import { EntriesScreen } from "@/components/entries/entries-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { type PageProps, urlParamsOf } from "@/components/ui/url-params";

export const metadata: Metadata = { title: "Decisions" };

export default async function DecisionsPage(props: PageProps): Promise<ReactNode> {
  const params = await urlParamsOf(props);
  return (
    <Prefetch
      load={(client) => [
        client.prefetchInfiniteQuery(entriesQuery("decisions", params)),
        client.prefetchQuery(projectsQuery),
      ]}
    >
      <EntriesScreen topic="decisions" />
    </Prefetch>
  );
}
