import type { ReactNode } from "react";
import { ProjectLabel } from "@/components/ui/project-label";
import { isSameName } from "@/components/ui/wording";
import type { InboxGate } from "@/lib/model/api/gates";

/** A gate's project and run. A run that is named after its project or its question is not named again. */
export function GatePlace({ gate: { title, run } }: { gate: InboxGate }): ReactNode {
  const repeats = title === run.title || isSameName(run.project.repository, run.title);
  return (
    <>
      <ProjectLabel project={run.project} />
      {!repeats && ` · ${run.title}`}
    </>
  );
}
