import { formatNamed } from "../../formats/registry";
import type { Finding } from "../../model/finding";
import type { Reference, Run } from "../../model/run";
import type { Thresholds } from "../../model/thresholds";
import { coveringPaths } from "../../workspace/git/commit-times";
import { branchNames, type Commit, isShallow, latestCommits, unknownCommits } from "../../workspace/git/queries";
import { fileClaim, instantText } from "./wording";

/** Asks git once for all the runs, and gives the findings of each. */
export async function askGit(
  root: string,
  runs: readonly Run[],
  { commitsWithoutState }: Thresholds,
): Promise<(run: Run) => Finding[]> {
  const named = (kind: Reference["kind"]) =>
    runs.flatMap((run) => run.references.filter((reference) => reference.kind === kind).map(({ value }) => value));
  const limit = Math.floor(commitsWithoutState);
  const [unknown, branches, commits] = await Promise.all([
    unknownCommits(root, named("commit")),
    named("branch").length > 0 ? branchNames(root) : new Set<string>(),
    runs.some(isUnderWay) ? latestCommits(root, limit + 1) : [],
  ]);
  const isAbsent = ({ kind, value }: Reference) =>
    kind === "commit" ? unknown.has(value) : kind === "branch" && !branches.has(value);
  const shallow = runs.some((run) => run.references.some(isAbsent)) && (await isShallow(root));
  const behind = new Set<Run>();
  for (const run of runs.filter(isUnderWay)) if (await isBehind(root, run, commits, limit)) behind.add(run);
  return (run) => [
    ...run.references.filter(isAbsent).map((reference) => absent(reference, shallow)),
    ...(behind.has(run) ? [leftBehind(run, limit)] : []),
  ];
}

const isUnderWay = (run: Run): boolean => run.status === "running";

function absent({ kind, value, source }: Reference, shallow: boolean): Finding {
  const message = `${source.file} names the ${kind} ${value}, which git does not have.`;
  const claims = [fileClaim(source, `${kind} ${value}`), { origin: "git", value: `no such ${kind}` }];
  if (shallow) {
    const hint = "This clone is shallow, so it may only be cut off: fetch the whole history to be sure.";
    return { kind: "notice", code: `unverified-${kind}`, message: `${message} ${hint}`, claims, believe: null };
  }
  const believe = `git, once you have fetched: the ${kind} was ${kind === "commit" ? "rewritten" : "deleted"} or never pushed.`;
  return { kind: "contradiction", code: `unknown-${kind}`, message, claims, believe };
}

async function isBehind(root: string, run: Run, latest: readonly Commit[], limit: number): Promise<boolean> {
  const beyond = latest[limit];
  if (!beyond || !run.updatedAt) return false;
  if (beyond.at !== run.updatedAt) return beyond.at > run.updatedAt;
  // A rebase gives many commits the same second, so only their order can tell.
  const [last] = await latestCommits(root, 1, scopeOf(run));
  return last !== undefined && !latest.some(({ id }) => id === last.id);
}

const scopeOf = ({ format, path }: Run): string[] => coveringPaths(formatNamed(format)?.scope(path) ?? [path]);

function leftBehind({ path, updatedAt }: Run, limit: number): Finding {
  const changed = instantText(updatedAt ?? "");
  return {
    kind: "contradiction",
    code: "state-behind-commits",
    message: `More than ${limit} commits have landed since the state last changed, on ${changed}.`,
    claims: [
      fileClaim({ file: path }, `last changed ${changed}`),
      { origin: "git", value: `more than ${limit} commits since` },
    ],
    believe: "git: the work went on, and the state was not kept up.",
  };
}
