import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/api/prefetch";
import { entriesQuery } from "@/components/entries/entries-query";
import { EntriesScreen } from "@/components/entries/entries-screen";
import { projectsQuery } from "@/components/ui/projects-query";
import { type PageProps, urlParamsOf } from "@/components/ui/url-params";

export const metadata: Metadata = { title: "Issues" };

export default async function IssuesPage(props: PageProps): Promise<ReactNode> {
  const params = await urlParamsOf(props);
  return (
    <Prefetch
      load={(client) => [
        client.prefetchInfiniteQuery(entriesQuery("issues", params)),
        client.prefetchQuery(projectsQuery),
      ]}
    >
      <EntriesScreen topic="issues" />
    </Prefetch>
  );
}
