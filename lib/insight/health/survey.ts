import type { Finding } from "../../model/finding";
import type { Diagnostic } from "../../model/source";
import { type FoundRun, readFolders } from "../../workspace/read-folders";
import { healthOf } from "./health";
import { type OutsideOptions, outsideFindings } from "./outside";

export type CheckedRun = FoundRun & { findings: Finding[] };

export type SurveyOptions = OutsideOptions & { allowed?: readonly string[] };

/** Reads the runs under the folders once and checks each, with no store. They come grouped by project. */
export async function survey(
  folders: readonly string[],
  { allowed, ...options }: SurveyOptions,
): Promise<{ projects: CheckedRun[][]; diagnostics: Diagnostic[] }> {
  const { runs, diagnostics } = await readFolders(folders, allowed);
  const byRoot = new Map<string, [FoundRun, ...FoundRun[]]>();
  for (const found of runs) if (!byRoot.get(found.project.root)?.push(found)) byRoot.set(found.project.root, [found]);

  const projects: CheckedRun[][] = [];
  for (const own of byRoot.values()) {
    const outside = await outsideFindings(own[0].project, own, options);
    const health = { now: new Date(), thresholds: options.thresholds };
    projects.push(
      own.map((found) => ({
        ...found,
        findings: healthOf({ ...health, run: found.run, outside: outside.get(found.run.id) }),
      })),
    );
  }
  return { projects, diagnostics };
}
