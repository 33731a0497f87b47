import { readRun } from "../../formats/read-run";
import type { Progress } from "../../model/run";
import { isFinished } from "../../model/states";
import { CommitFiles } from "../../workspace/git/commit-files";
import { blobSizes, filesIn } from "../../workspace/git/history";
import { latestCommits } from "../../workspace/git/queries";
import type { FoundRun } from "../../workspace/read-folders";

/** The working tree may be the state's last commit, so the one before that is looked at too. */
const VERSIONS = 2;

/** A run's progress before its latest change, as git has it. Null when that change is older, or git cannot tell. */
export async function earlierProgress({
  run,
  input,
  project: { root, gitFolder },
}: FoundRun): Promise<Progress | null> {
  if (!gitFolder || !run.progress || isFinished(run.status)) return null;
  const scope = input.format.scope(run.path).map((path) => path || ".");
  for (const { id, at } of await latestCommits(root, VERSIONS, scope)) {
    const changes = await filesIn(root, id, scope);
    const blobs = changes.flatMap(({ blob }) => blob ?? []);
    const committed = new CommitFiles(root, await blobSizes(root, blobs), changes);
    await committed.apply(changes, at);
    const then = await committed.readWith((files) => readRun({ ...input, files, verdicts: [] })?.run.progress ?? null);
    if (then?.percent !== run.progress.percent) return then;
  }
  return null;
}
