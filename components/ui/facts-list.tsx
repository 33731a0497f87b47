import type { ReactNode } from "react";
import type { Source } from "@/lib/model/source";
import { keyed } from "./keyed";
import { SourceLink } from "./source-link";

type Props = {
  facts: readonly { label: string; value: ReactNode; source?: Source | null }[];
  /** With a run, each fact links to where it was read. */
  runId?: string;
  at?: string | null;
};

export function FactsList({ facts, runId, at }: Props): ReactNode {
  if (facts.length === 0) return null;
  return (
    <dl className="grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-4 gap-y-1.5">
      {keyed(facts, ({ label }) => label).map(([key, { label, value, source }]) => (
        <div key={key} className="col-span-2 grid grid-cols-subgrid">
          <dt className="text-faint">{label}</dt>
          <dd className="flex flex-wrap items-baseline justify-between gap-x-3">
            <span className="min-w-0 tabular-nums">{value}</span>
            {runId && <SourceLink runId={runId} source={source} at={at} />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
