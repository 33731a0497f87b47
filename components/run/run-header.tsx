import { ChevronRight, History } from "lucide-react";
import type { ReactNode } from "react";
import { RunActions } from "@/components/actions/run-actions";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { ProgressBar, progressCount } from "@/components/ui/progress-bar";
import { Branch } from "@/components/ui/project-label";
import { RelativeTime } from "@/components/ui/relative-time";
import { Notice } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { queryString } from "@/components/ui/url-params";
import { setUrlParams } from "@/components/ui/use-url-params";
import { plural } from "@/components/ui/wording";
import { DORMANT_AFTER_DAYS } from "@/lib/model/limits";
import { type OfRun, RunSource } from "./run-source";

function Figure({ label, note, children }: { label: string; note?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 px-3.5 py-3 max-lg:even:border-l max-lg:nth-[n+3]:border-t lg:not-first:border-l">
      <dt className="text-faint text-xs">{label}</dt>
      <dd className="mt-1 font-medium text-base">{children}</dd>
      {note && <dd className="mt-0.5 flex flex-wrap items-baseline gap-x-2 text-faint text-xs leading-5">{note}</dd>}
    </div>
  );
}

function Line({ label, text, children }: { label: string; text: string; children: ReactNode }): ReactNode {
  return (
    <div className="col-span-full flex flex-col gap-x-4 border-t px-3.5 py-2 sm:flex-row">
      <dt className="w-20 shrink-0 text-faint text-xs leading-5">{label}</dt>
      <dd className="flex min-w-0 flex-1 flex-wrap items-start justify-between gap-x-4">
        <LongText className="flex-1 basis-60">{text}</LongText>
        {children}
      </dd>
    </div>
  );
}

function Summary({ run }: OfRun): ReactNode {
  const { progress, phases } = run;
  const position = phases.findIndex(({ id }) => id === run.currentPhase);
  const phase = phases[position];
  const [next] = run.nextActions;
  const finished = phases.filter(({ status }) => status === "done").length;
  const phaseNote = phase
    ? `${position + 1} of ${phases.length}`
    : `${finished} of ${plural(phases.length, "phase")} done`;
  const progressNote = progress && (
    <>
      {progressCount(progress) ?? "The file's own figure"} <RunSource run={run} source={progress.source} />
      {progress.claimed && <span className="text-warning">The file says {Math.round(progress.claimed.percent)}%</span>}
    </>
  );
  const started = run.startedAt && (
    <span>
      Started <RelativeTime at={run.startedAt} />
    </span>
  );
  return (
    <dl className="card grid grid-cols-2 lg:grid-cols-4">
      <Figure label="Status" note={<RunSource run={run} source={run.statusSource ?? { file: run.path }} />}>
        <Status status={run.status} className="align-top" />
      </Figure>
      <Figure label="Phase" note={phases.length > 0 && phaseNote}>
        <span className="line-clamp-2" title={phase?.name}>
          {phase?.name ?? run.currentPhase ?? <span className="font-normal text-faint">None under way</span>}
        </span>
      </Figure>
      <Figure label="Progress" note={progressNote}>
        <ProgressBar progress={progress} className="h-5.5 font-normal leading-5.5" />
      </Figure>
      <Figure label="Last activity" note={started}>
        <RelativeTime at={run.updatedAt} />
      </Figure>
      {run.statusText && run.statusText.toLowerCase() !== run.status && (
        <Line label="The file says" text={run.statusText}>
          <RunSource run={run} source={run.statusSource} />
        </Line>
      )}
      {next && (
        <Line label="Next" text={next.text}>
          <RunSource run={run} source={next.source} />
        </Line>
      )}
    </dl>
  );
}

/** `latestMoment` is where time travel starts; without one it is not offered. */
export function RunHeader({ run, latestMoment }: OfRun & { latestMoment: string | undefined }): ReactNode {
  const { project } = run;
  return (
    <header className="flex flex-col gap-4">
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-80">
          <nav aria-label="Breadcrumb" className="mb-1 flex flex-wrap items-center gap-x-1.5 text-muted leading-6">
            <Link href="/runs" className="hover:text-ink">
              Runs
            </Link>
            <ChevronRight className="size-3 text-faint" />
            <Link href={`/runs${queryString({ project: project.id })}`} title={project.root} className="hover:text-ink">
              {project.repository}
            </Link>
            {project.branch && (
              <span className="wrap-anywhere min-w-0 text-faint">
                <Branch name={project.branch} />
              </span>
            )}
            <Badge className="ml-1">{run.formatLabel}</Badge>
            {!project.machine.local && <Badge>On {project.machine.name}</Badge>}
            {project.hidden && <Badge>Hidden</Badge>}
            {run.dormant && <Badge title={`No change to its files for ${DORMANT_AFTER_DAYS} days`}>Dormant</Badge>}
          </nav>
          <h1 title={run.title} className="wrap-anywhere line-clamp-3 font-semibold text-xl tracking-tight">
            {run.title}
          </h1>
          {run.description && <LongText className="mt-1 max-w-3xl text-base text-muted">{run.description}</LongText>}
        </div>
        <div className="flex flex-wrap items-center gap-2 print:hidden">
          <RunActions run={run} />
          {latestMoment && (
            <Button icon={History} onClick={() => setUrlParams({ at: latestMoment })}>
              Time travel
            </Button>
          )}
        </div>
      </div>
      {run.missing && (
        <Notice tone="warning" title="This run's files are gone">
          This is the last state of {run.path}. The run goes on when the file is back, and its history is kept.
        </Notice>
      )}
      {run.stale && (
        <Notice tone="warning" title="This is the last good state">
          The run's files do not read now. Health, below, has the cause and the line.
        </Notice>
      )}
      <Summary run={run} />
    </header>
  );
}
