import { apiPages } from "@/components/api/queries";
import { oneOf, type UrlParams } from "@/components/ui/url-params";

export type Topic = "decisions" | "issues";

export const ISSUE_KINDS = { issue: "Deferred issues", blocker: "Blockers" };

export const STATES = { open: "Open", resolved: "Resolved", pruned: "Pruned" };

export function entriesQuery(topic: Topic, { q, run, project, state, kind }: UrlParams) {
  const kinds = topic === "decisions" ? "decision" : (oneOf(ISSUE_KINDS, kind) ?? Object.keys(ISSUE_KINDS).join());
  return apiPages("GET /search", { query: { q, run, project, kind: kinds, state: oneOf(STATES, state) } });
}
