import type { Finding } from "../../model/finding";
import type { Reference, Run } from "../../model/run";
import { GhProblem } from "../../workspace/github/gh";
import {
  failingChecks,
  failingWorkflows,
  type Listing,
  listNewest,
  MAX_LISTED,
  originOf,
  repositoryIn,
} from "../../workspace/github/repository";
import type { LocalProject } from "../../workspace/project";
import { fileClaim, notice, referenceName } from "./wording";

const NOTHING: Listing = { items: [], truncated: false };

/** Asks GitHub once for all the runs, and gives the findings of each. */
export async function askGitHub(project: LocalProject, runs: readonly Run[]): Promise<(run: Run) => Finding[]> {
  const repository = project.gitFolder ? await originOf(project.root) : null;
  if (!repository) return () => [notice("github-no-remote", 'GitHub was not asked: no remote "origin" names it.')];

  // A link in a state file never decides which host is asked; it only tells that a number is another repository's.
  const isOurs = ({ url }: Reference) => (repositoryIn(url ?? "") ?? repository) === repository;
  const listed = (run: Run) => run.references.filter(({ kind }) => kind === "pull-request" || kind === "issue");
  const isCheckedOut = ({ kind, value }: Reference) => kind === "branch" && value === project.branch;
  const wanted = (kind: Reference["kind"]) => runs.flatMap(listed).some((each) => each.kind === kind && isOurs(each));
  try {
    const [pullRequests, checks, issues, workflows] = await Promise.all([
      wanted("pull-request") ? listNewest(repository, "pr") : NOTHING,
      wanted("pull-request") ? failingChecks(repository) : new Map<number, string[]>(),
      wanted("issue") ? listNewest(repository, "issue") : NOTHING,
      project.branch ? failingWorkflows(repository, project.branch) : [],
    ]);
    return (run) => [
      ...listed(run).flatMap((reference) => {
        if (!isOurs(reference)) {
          return notice("github-elsewhere", `${referenceName(reference)} is not in ${repository} and was not checked.`);
        }
        return reference.kind === "issue"
          ? compare(reference, issues)
          : compare(reference, pullRequests, checks.get(Number(reference.value)));
      }),
      ...compareChecks(`The branch ${project.branch}`, run.references.find(isCheckedOut), workflows),
    ];
  } catch (error) {
    if (!(error instanceof GhProblem)) throw error;
    return () => [notice(error.code, `GitHub was not checked: ${error.message}`)];
  }
}

function compare(reference: Reference, { items, truncated }: Listing, failing: string[] = []): Finding[] {
  const name = referenceName(reference);
  const found = items.find(({ number }) => number === Number(reference.value));
  if (!found && truncated) {
    return [notice("github-truncated", `${name} is not among the newest ${MAX_LISTED} and was not checked.`)];
  }
  const state = found?.state.toLowerCase() ?? "missing";
  if (state !== "open") {
    return [
      {
        kind: "contradiction",
        code: `${reference.kind}-${state}`,
        message: `${name} is listed as open, but ${found ? `it is ${state}` : "GitHub does not have it"}.`,
        claims: [fileClaim(reference.source, "open"), { origin: "GitHub", value: state }],
        believe: "GitHub: the file only keeps a copy.",
      },
    ];
  }
  return compareChecks(name, reference, failing);
}

function compareChecks(name: string, reference: Reference | undefined, failing: readonly string[]): Finding[] {
  const fails = failing.length > 0;
  if (!fails && reference?.checks !== "failing") return [];
  const claims = [
    ...(reference ? [fileClaim(reference.source, reference.checks ?? "not stated")] : []),
    { origin: "GitHub", value: fails ? "failing" : "not failing" },
  ];
  const believe = "GitHub: it runs the checks.";
  if (!fails) {
    // They may only be running again, so this is no contradiction.
    const message = `${name} is listed with failing checks, but none fails now.`;
    return [{ kind: "notice", code: "ci-not-failing", message, claims, believe }];
  }
  const finding = { code: "failing-ci", message: `${name} has failing checks: ${failing.join(", ")}.`, claims };
  return [
    reference?.checks === "passing"
      ? { kind: "contradiction", ...finding, believe }
      : { kind: "stuck", ...finding, believe: null },
  ];
}
