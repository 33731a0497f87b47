import clsx from "clsx";
import { Check, Undo2, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLock } from "@/components/actions/use-lock";
import { type Write, WriteDialog } from "@/components/actions/write-dialog";
import { actionWrite, restoreWrite } from "@/components/actions/writes";
import { useApiMutation } from "@/components/api/use-api-mutation";
import { Button } from "@/components/ui/button";
import { CappedList } from "@/components/ui/capped-list";
import { keyed } from "@/components/ui/keyed";
import { LongText } from "@/components/ui/long-text";
import { Section } from "@/components/ui/page";
import { Notice, Refusal } from "@/components/ui/states";
import { IconLabel } from "@/components/ui/status";
import type { Finding } from "@/lib/model/finding";
import { FINDING_LOOKS } from "./finding-looks";
import { type OfRun, RunSource } from "./run-source";

function FindingRow({ run, finding, children }: OfRun & { finding: Finding; children: ReactNode }): ReactNode {
  // Where nothing is disputed, the message already holds the values.
  const disputed = finding.claims.length > 1 && (finding.kind === "contradiction" || finding.believe !== null);
  return (
    <li className="flex items-start gap-2.5 px-3.5 py-3">
      <IconLabel look={FINDING_LOOKS[finding.kind]} iconOnly className="mt-0.75" />
      <div className="flex min-w-0 flex-1 flex-col gap-2">
        <div className="flex flex-wrap justify-between gap-x-4">
          <LongText className={clsx("flex-1 basis-64", finding.kind === "notice" ? "text-muted" : "font-medium")}>
            {finding.message}
          </LongText>
          {!disputed && <RunSource run={run} source={finding.claims.find(({ source }) => source)?.source} />}
        </div>
        {disputed && (
          <ul className="grid gap-2 sm:grid-cols-2">
            {keyed(finding.claims, ({ origin }) => origin).map(([key, { origin, value, source }]) => (
              <li key={key} className="min-w-0 rounded-md bg-sunken px-2.5 py-1.5">
                <p className="flex flex-wrap items-baseline justify-between gap-x-3 text-faint text-xs leading-5">
                  {!source?.file.endsWith(origin) && <span className="wrap-anywhere">{origin}</span>}
                  <RunSource run={run} source={source} />
                </p>
                <LongText>{value}</LongText>
              </li>
            ))}
          </ul>
        )}
        {finding.believe && (
          <p className="text-muted">
            <span className="font-medium text-ink">Which to believe:</span> {finding.believe}
          </p>
        )}
        {children}
      </div>
    </li>
  );
}

export function Health({ run }: OfRun): ReactNode {
  const [write, setWrite] = useState<Write | null>(null);
  const repairing = useApiMutation("POST /runs/{id}/actions/{name}");
  const lock = useLock(run);
  const locked = { disabled: lock !== null, title: lock ?? undefined };
  const findings = run.asOf ? run.contradictions : run.health;
  const dialog = write && <WriteDialog {...write} project={run.project} onClose={() => setWrite(null)} />;
  const relevant = findings.length + run.restorable.length > 0 || repairing.data;

  const rows = keyed(findings, ({ code }) => code).map(([key, { repair, ...finding }]) => (
    <FindingRow key={key} run={run} finding={finding}>
      {repair && (
        <div className="flex flex-wrap gap-2">
          <Button
            {...locked}
            icon={Wrench}
            busy={repairing.isPending}
            onClick={() =>
              repairing.mutate({ params: { id: run.id, name: repair.action }, body: { input: repair.input } })
            }
          >
            {repair.label}
          </Button>
          <Button
            {...locked}
            variant="ghost"
            onClick={() =>
              setWrite({ title: repair.label, send: actionWrite(run.id, repair.action, () => repair.input) })
            }
          >
            Preview the change
          </Button>
        </div>
      )}
    </FindingRow>
  ));

  const section = relevant && (
    <Section id="health" title="Health" count={rows.length || undefined}>
      <div className="flex flex-col gap-2">
        {rows.length > 0 && <CappedList cap={3}>{rows}</CappedList>}
        {run.restorable.map((file) => (
          <Notice
            key={file}
            action={
              <Button {...locked} icon={Undo2} onClick={() => setWrite(restoreWrite(run.id, file))}>
                Restore…
              </Button>
            }
          >
            The last good version of {file} can be put back.
          </Notice>
        ))}
        <Refusal error={repairing.error} />
        <div role="status" className="empty:hidden">
          {repairing.data && (
            <Notice tone="success" icon={Check}>
              {repairing.data.message}
            </Notice>
          )}
        </div>
      </div>
    </Section>
  );
  // The dialog outlives the section, whose last finding it may just have settled.
  return (
    <>
      {section}
      {dialog}
    </>
  );
}
