import type { ReactNode } from "react";
import { SourceLink } from "@/components/ui/source-link";
import type { RunDetail } from "@/lib/model/api/runs";
import type { Source } from "@/lib/model/source";

export type OfRun = { run: RunDetail };

/** Opens the file as it was in the state on show. */
export function RunSource({
  run,
  source,
  children,
}: OfRun & { source: Source | null | undefined; children?: ReactNode }): ReactNode {
  return (
    <SourceLink runId={run.id} source={source} at={run.asOf} className="max-w-48 shrink-0">
      {children}
    </SourceLink>
  );
}
