import { z } from "zod";
import { runGit } from "../git/run-git";
import { ghList } from "./gh";

/** The most pull requests, and the most issues, that are asked for. */
export const MAX_LISTED = 500;
const MAX_WORKFLOW_RUNS = 20;

const FAILED = new Set(["failure", "error", "timed_out", "startup_failure"]);
const isFailure = (outcome: string | null | undefined): boolean => FAILED.has(outcome?.toLowerCase() ?? "");

const issueSchema = z.object({ number: z.number(), state: z.string() });

/** A check run has a name and a conclusion; a commit status has a context and a state. */
const checkSchema = z.object({
  name: z.string().nullish(),
  conclusion: z.string().nullish(),
  context: z.string().nullish(),
  state: z.string().nullish(),
});
const checkedSchema = z.object({ number: z.number(), statusCheckRollup: z.array(checkSchema).nullable() });
const workflowRunSchema = z.object({ workflowName: z.string(), status: z.string(), conclusion: z.string().nullable() });

export type Listing = { items: z.infer<typeof issueSchema>[]; truncated: boolean };

/** "host/owner/name" from a remote's address or a link to a pull request or issue. */
export function repositoryIn(address: string): string | null {
  const found =
    /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?(\w[\w.-]*\.\w+)(?::\d+)?[:/](\w[\w.-]*)\/([\w.-]+?)(?:\.git)?(?:\/.*)?$/i;
  return found.exec(address.trim())?.slice(1).join("/").toLowerCase() ?? null;
}

/** The repository of the remote "origin". It is handed to gh, which would otherwise run git without our guards. */
export const originOf = (root: string): Promise<string | null> =>
  runGit(root, ["config", "--get", "remote.origin.url"]).then(
    (address) => repositoryIn(address.toString()),
    () => null,
  );

/** The newest ones, open or not. */
export async function listNewest(repository: string, kind: "pr" | "issue"): Promise<Listing> {
  const args = [kind, "list", "--repo", repository, "--state", "all", "--limit", String(MAX_LISTED + 1)];
  const items = await ghList(args, issueSchema);
  return { items: items.slice(0, MAX_LISTED), truncated: items.length > MAX_LISTED };
}

/** For each open pull request, the names of the checks that fail. Checks are slow to list, so closed ones are left out. */
export async function failingChecks(repository: string): Promise<Map<number, string[]>> {
  const args = ["pr", "list", "--repo", repository, "--state", "open", "--limit", String(MAX_LISTED)];
  return new Map(
    (await ghList(args, checkedSchema)).map(({ number, statusCheckRollup }) => [
      number,
      (statusCheckRollup ?? [])
        .filter((check) => isFailure(check.conclusion) || isFailure(check.state))
        .map((check) => check.name ?? check.context ?? "a check"),
    ]),
  );
}

/** The workflows whose latest finished run on the branch failed. */
export async function failingWorkflows(repository: string, branch: string): Promise<string[]> {
  const args = ["run", "list", "--repo", repository, `--branch=${branch}`, "--limit", String(MAX_WORKFLOW_RUNS)];
  const finished = (await ghList(args, workflowRunSchema)).filter(({ status }) => status === "completed");
  const latest = new Map(finished.reverse().map(({ workflowName, conclusion }) => [workflowName, conclusion]));
  return [...latest].filter(([, conclusion]) => isFailure(conclusion)).map(([name]) => name);
}
