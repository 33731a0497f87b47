"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FolderSearch, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "@/components/api/use-session";
import { ButtonLink } from "@/components/ui/button";
import { ClearFilters, Filters, ProjectFilter, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Pending } from "@/components/ui/states";
import { useUrlParams } from "@/components/ui/use-url-params";
import { plural } from "@/components/ui/wording";
import { RunsList } from "./runs-list";
import { runsQuery, SORTS, STATUSES, VIEWS } from "./runs-query";

const FILTERS = ["q", "view", "status", "project", "format"];

export function RunsScreen(): ReactNode {
  const params = useUrlParams();
  const session = useSession();
  const query = useQuery({ ...runsQuery(params), placeholderData: keepPreviousData });
  const filtered = FILTERS.some((name) => params[name]);
  const formats = session?.formats.map(({ name, label }) => [name, label] as const) ?? [];
  const total = query.data?.total;

  return (
    <Page wide>
      <PageHeader
        title="Runs"
        description={
          <span role="status" className="tabular-nums">
            {total === undefined
              ? "Every run, finished ones too"
              : `${plural(total, "run")}${filtered ? " found" : ""}`}
          </span>
        }
      />
      <div className="-mt-2 flex flex-col gap-3">
        <Filters>
          <SearchFilter label="Filter by title, project or path" />
          <SelectFilter name="view" label="Show" options={Object.entries(VIEWS)} />
          <SelectFilter name="status" label="Status" options={[["", "Any status"], ...Object.entries(STATUSES)]} />
          <ProjectFilter />
          <SelectFilter name="format" label="Format" options={[["", "Any format"], ...formats]} />
          <SelectFilter name="sort" label="Sort" options={Object.entries(SORTS)} />
        </Filters>
        <div className="card" aria-busy={query.isPlaceholderData}>
          {!query.data ? (
            <Pending query={query} />
          ) : query.data.total > 0 ? (
            <RunsList firstPage={query.data} params={params} />
          ) : filtered ? (
            <EmptyState icon={SearchX} title="No run matches" action={<ClearFilters names={FILTERS} />}>
              Try fewer words, or another status or project.
            </EmptyState>
          ) : (
            <EmptyState
              icon={FolderSearch}
              title={session?.activity.importing ? "Looking for runs" : "No runs yet"}
              action={<ButtonLink href="/settings#folders">Add a folder</ButtonLink>}
            >
              A run appears here as soon as an agent writes its state in one of your folders.
            </EmptyState>
          )}
        </div>
      </div>
    </Page>
  );
}
