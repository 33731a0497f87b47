import { useMutation, useQueryClient } from "@tanstack/react-query";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useReadOnly } from "@/components/api/use-session";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { ProgressBar, progressCount } from "@/components/ui/progress-bar";
import { Branch } from "@/components/ui/project-label";
import { RelativeTime } from "@/components/ui/relative-time";
import { Notice, Refusal } from "@/components/ui/states";
import { STATUS_LOOKS, Status } from "@/components/ui/status";
import { plural } from "@/components/ui/wording";
import type { Overview } from "@/lib/model/api/overview";
import type { RunSummary } from "@/lib/model/api/runs";
import { runHref } from "@/lib/model/hrefs";
import { RestLink, Row } from "./row";

type Repository = { id: string; name: string; projectIds: string[]; runs: RunSummary[] };

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** In the order of their names, since an order by activity would shuffle the page at every edit of an agent. */
function byRepository(runs: RunSummary[]): Repository[] {
  const groups = new Map<string, Repository>();
  for (const run of runs.toSorted((a, b) => inOrder(a.title, b.title) || inOrder(a.id, b.id))) {
    const { id: projectId, repositoryId: id, repository, machine } = run.project;
    const name = machine.local ? repository : `${repository} on ${machine.name}`;
    const group = groups.get(id) ?? { id, name, projectIds: [], runs: [] };
    if (!group.projectIds.includes(projectId)) group.projectIds.push(projectId);
    group.runs.push(run);
    groups.set(id, group);
  }
  return [...groups.values()].sort((a, b) => inOrder(a.name, b.name));
}

function ActiveRun({ run, withBranch }: { run: RunSummary; withBranch: boolean }): ReactNode {
  const title = (
    <>
      {run.title}
      {withBranch && (
        <span className="ml-1 font-normal text-muted">
          <Branch name={run.project.branch ?? run.project.name} />
        </span>
      )}
    </>
  );
  const blockers = run.openBlockers > 0 && plural(run.openBlockers, "blocker");
  // A status of one word, such as IN_PROGRESS, says no more than ours.
  const words = run.statusText?.includes(" ") && run.statusText;
  const count = run.progress && progressCount(run.progress);
  const line = [STATUS_LOOKS[run.status].label, blockers, run.currentPhaseName ?? words];
  return (
    <Row
      href={runHref(run.id)}
      mark={<Status status={run.status} iconOnly />}
      title={title}
      line={
        <>
          {line.filter(Boolean).join(" · ")}
          {count && <span className="max-sm:hidden"> · {count}</span>}
        </>
      }
    >
      <div className="flex shrink-0 flex-col items-end gap-x-2 gap-y-0.5 self-center sm:flex-row sm:items-center">
        <ProgressBar progress={run.progress} label={`Progress of ${run.title}`} className="w-26 sm:w-32" />
        <RelativeTime at={run.updatedAt} className="w-14 text-right text-faint text-xs" />
      </div>
    </Row>
  );
}

function Group({ repository, onHide }: { repository: Repository; onHide?: () => void }): ReactNode {
  const { name, projectIds, runs } = repository;
  return (
    <div className="not-first:border-t lg:grid lg:grid-cols-[10rem_minmax(0,1fr)]">
      <div className="group/project relative flex h-7 items-center pl-3.5 max-lg:-mb-1.5 max-lg:pt-1.5 lg:h-9">
        <h3 title={name} className="truncate text-muted text-xs">
          {name}
        </h3>
        {onHide && (
          <Button
            variant="ghost"
            size="sm"
            icon={EyeOff}
            aria-label={`Hide ${name}`}
            onClick={onHide}
            className="absolute right-0 bg-surface opacity-0 focus-visible:opacity-100 group-hover/project:opacity-100 pointer-coarse:hidden"
          />
        )}
      </div>
      <ul className="divide-y">
        {runs.map((run) => (
          <ActiveRun
            key={run.id}
            run={run}
            withBranch={projectIds.length > 1 || run.project.name !== run.project.repository}
          />
        ))}
      </ul>
    </div>
  );
}

export function ActiveRuns({ active }: Pick<Overview, "active">): ReactNode {
  const client = useQueryClient();
  const readOnly = useReadOnly();
  const hiding = useMutation({
    mutationFn: ({ projectIds, hidden }: Repository & { hidden: boolean }) =>
      Promise.all(projectIds.map((id) => api("PATCH /projects/{id}", { params: { id }, body: { hidden } }))),
    onSettled: () => client.invalidateQueries(),
  });
  const hidden = hiding.isSuccess && hiding.variables.hidden && hiding.variables;
  return (
    <Section id="active" title="Active" count={active.total || undefined}>
      <div className="flex flex-col gap-2">
        <Refusal error={hiding.error} />
        {hidden && (
          <Notice
            icon={EyeOff}
            action={
              <Button size="sm" onClick={() => hiding.mutate({ ...hidden, hidden: false })}>
                Undo
              </Button>
            }
          >
            {hidden.name} is hidden, here and in the inbox. Settings can show it again.
          </Notice>
        )}
        <div className="card overflow-hidden">
          {active.total === 0 && (
            <p className="px-3.5 py-4 text-muted">
              No run is under way. One appears here when an agent writes its state.
            </p>
          )}
          {byRepository(active.items).map((repository) => (
            <Group
              key={repository.id}
              repository={repository}
              onHide={readOnly ? undefined : () => hiding.mutate({ ...repository, hidden: true })}
            />
          ))}
          {active.total > active.items.length && (
            <RestLink href="/runs?view=active">
              These moved most recently. See all {active.total.toLocaleString("en")}
            </RestLink>
          )}
        </div>
      </div>
    </Section>
  );
}
