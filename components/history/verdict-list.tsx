import type { ReactNode } from "react";
import { VerdictEntry } from "@/components/verdicts/verdict-entry";
import type { Verdict } from "@/lib/model/verdict";

export function VerdictList({ verdicts, withRun }: { verdicts: Verdict[]; withRun?: boolean }): ReactNode {
  return (
    <div className="divide-y">
      {verdicts.map((verdict) => (
        <VerdictEntry key={verdict.id} verdict={verdict} withRun={withRun} />
      ))}
    </div>
  );
}
