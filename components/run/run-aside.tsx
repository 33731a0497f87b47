import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressChart } from "@/components/timeline/progress-chart";
import { CappedList } from "@/components/ui/capped-list";
import { CopyLine } from "@/components/ui/copy-button";
import { sourceHref } from "@/components/ui/hrefs";
import { keyed } from "@/components/ui/keyed";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Section } from "@/components/ui/page";
import type { Timeline } from "@/lib/model/api/history";
import type { Fact } from "@/lib/model/detail";
import { isFinished } from "@/lib/model/states";
import { Row } from "./run-lists";
import { type OfRun, RunSource } from "./run-source";

const groupOf = ({ group }: Fact): string => group ?? "Details";

function Facts({ run, group }: OfRun & { group: string }): ReactNode {
  const facts = run.facts.filter((fact) => groupOf(fact) === group);
  return (
    <Section title={group}>
      <CappedList cap={8}>
        {keyed(facts, ({ label }) => label).map(([key, { label, value, source }]) => (
          <li key={key} className="px-3.5 py-1.5">
            <p className="flex items-baseline justify-between gap-x-3 text-faint text-xs leading-5">
              <span className="min-w-0">{label}</span>
              <RunSource run={run} source={source} />
            </p>
            <LongText className="tabular-nums">{value}</LongText>
          </li>
        ))}
      </CappedList>
    </Section>
  );
}

function Documents({ run }: OfRun): ReactNode {
  const named = run.documents.some(({ file }) => file === run.path);
  const documents = named ? run.documents : [{ file: run.path, title: "State file" }, ...run.documents];
  return (
    <Section id="documents" title="Documents" count={documents.length}>
      <CappedList>
        {keyed(documents, ({ file }) => file).map(([key, { file, title }]) => (
          <li key={key} className="relative flex gap-2.5 px-3.5 py-2 hover:text-accent">
            <FileText className="mt-0.75 size-3.5 shrink-0 text-faint" />
            <Link href={sourceHref(run.id, { file }, run.asOf)} title={file} className="row-link min-w-0">
              <span className="block truncate">{title}</span>
              <span className="block truncate font-mono text-[11px] text-faint leading-4">{file}</span>
            </Link>
          </li>
        ))}
      </CappedList>
    </Section>
  );
}

export function RunAside({ run, timeline }: OfRun & { timeline: Timeline | undefined }): ReactNode {
  const later = run.nextActions.slice(1);
  return (
    <>
      {timeline && (run.progress || timeline.progress.length > 0) && (
        <Section title="Progress over time">
          <ProgressChart progress={timeline.progress} at={run.asOf} />
        </Section>
      )}
      {run.resumeCommand && !isFinished(run.status) && (
        <Section title="To resume, tell the agent">
          <CopyLine text={run.resumeCommand} label="Copy the resume command" />
        </Section>
      )}
      {later.length > 0 && (
        <Section title="After that" count={later.length}>
          <CappedList cap={3}>
            {keyed(later, ({ text }) => text).map(([key, { text, source }]) => (
              <Row key={key} run={run} source={source}>
                <LongText>{text}</LongText>
              </Row>
            ))}
          </CappedList>
        </Section>
      )}
      <Documents run={run} />
      {[...new Set(run.facts.map(groupOf))].map((group) => (
        <Facts key={group} run={run} group={group} />
      ))}
    </>
  );
}
