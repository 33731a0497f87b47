import type { Run } from "../model/run";
import type { MailboxVerdict } from "../model/verdict";
import { formatsOf } from "../review/target";
import { loadRun, openProject } from "../workspace/open-project";

/**
 * Those of the written verdicts that the agent has neither acted on nor overwritten, each with its run. The mailbox
 * alone cannot tell, since only a running server keeps its states up to date. This loads every format: import it late.
 */
export async function stillStanding(
  root: string,
  verdicts: readonly MailboxVerdict[],
): Promise<{ verdict: MailboxVerdict; run: Run }[]> {
  // Naming no runs spares asking git for their files' times, which play no part here.
  const project = await openProject(root, []);
  const paths = new Set(verdicts.map(({ runPath }) => runPath));
  const runs = new Map(
    [...paths].map((path) => [path, loadRun(project, { path, formats: formatsOf({ root, path }) })]),
  );
  return verdicts.flatMap((verdict) => {
    const read = runs.get(verdict.runPath);
    return read && !read.settled.some(({ id }) => id === verdict.id) ? [{ verdict, run: read.run }] : [];
  });
}
