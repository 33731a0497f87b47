"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { overviewQuery } from "@/components/api/queries";
import { Page, PageHeader } from "@/components/ui/page";
import { Pending } from "@/components/ui/states";
import { plural } from "@/components/ui/wording";
import type { Overview as Data } from "@/lib/model/api/overview";
import { ActiveRuns } from "./active-runs";
import { NeedsYou } from "./needs-you";
import { NoRuns } from "./no-runs";
import { SetAside } from "./set-aside";
import { SinceYouLooked } from "./since-you-looked";
import { StuckRuns } from "./stuck-runs";

function headline({ gates, lostVerdicts, stuck, active }: Data): string {
  const needs = gates.total + lostVerdicts.length;
  return [
    needs > 0 ? `${plural(needs, "thing needs", "things need")} you.` : "Nothing needs you.",
    stuck.total > 0 && `${plural(stuck.total, "run is", "runs are")} in trouble.`,
    active.total > 0 && `${plural(active.total, "run is", "runs are")} active.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function Overview(): ReactNode {
  const query = useQuery(overviewQuery);
  const { data } = query;
  if (!data || data.counts.runs + data.counts.hiddenProjects === 0) {
    return (
      <Page>
        <PageHeader title="Overview" />
        <div className="card">{data ? <NoRuns folders={data.folders} /> : <Pending query={query} />}</div>
      </Page>
    );
  }
  return (
    <Page wide>
      <PageHeader title="Overview" description={headline(data)} />
      <div className="grid items-start gap-x-10 gap-y-7 xl:grid-cols-[minmax(0,1fr)_18rem]">
        <div className="flex min-w-0 flex-col gap-7">
          <NeedsYou {...data} />
          <StuckRuns stuck={data.stuck} />
          <ActiveRuns active={data.active} />
          <SetAside counts={data.counts} />
        </div>
        <SinceYouLooked />
      </div>
    </Page>
  );
}
