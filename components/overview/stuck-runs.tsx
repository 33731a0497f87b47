import type { ReactNode } from "react";
import { FINDING_LOOKS } from "@/components/run/finding-looks";
import { Section } from "@/components/ui/page";
import { ProjectLabel } from "@/components/ui/project-label";
import { IconLabel, STATUS_LOOKS } from "@/components/ui/status";
import type { Overview } from "@/lib/model/api/overview";
import type { RunSummary } from "@/lib/model/api/runs";
import { runHref } from "@/lib/model/hrefs";
import { RestLink, Row } from "./row";

const MOST_RUNS = 4;

function StuckRun({ run }: { run: RunSummary }): ReactNode {
  const { trouble } = run;
  const look = trouble ? FINDING_LOOKS[trouble.kind] : STATUS_LOOKS[run.status];
  const line = (
    <>
      <ProjectLabel project={run.project} /> ·{" "}
      {trouble?.message ?? run.currentPhaseName ?? run.statusText ?? look.label}
    </>
  );
  return (
    <Row href={runHref(run.id)} mark={<IconLabel look={look} iconOnly />} title={run.title} line={line} stacked>
      <span className="shrink-0 self-center text-muted text-xs max-sm:hidden">
        {look.label}
        {trouble && trouble.count > 1 && ` +${trouble.count - 1}`}
      </span>
    </Row>
  );
}

export function StuckRuns({ stuck }: Pick<Overview, "stuck">): ReactNode {
  if (stuck.total === 0) return null;
  return (
    <Section id="stuck" title="Stuck or in doubt" count={stuck.total}>
      <div className="card overflow-hidden">
        <ul className="divide-y">
          {stuck.items.slice(0, MOST_RUNS).map((run) => (
            <StuckRun key={run.id} run={run} />
          ))}
        </ul>
        {stuck.total > MOST_RUNS && <RestLink href="/runs?view=stuck">See all {stuck.total}</RestLink>}
      </div>
    </Section>
  );
}
