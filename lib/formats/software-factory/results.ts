import type { Table } from "../../model/detail";
import type { JsonEditor } from "../json/editor";
import type { Json } from "../json/json";

/** What one type of sub-orchestrator reports, and where the master keeps it. */
type ResultType = {
  names: string[];
  /** The member that its results may be wrapped in. */
  wrapper: string;
  members: string[];
  /** The master's member that tracks it, and the result that is the key there. */
  tracking: string;
  keyedBy: string;
  /** The results that name branches it changed. */
  branches: string[];
  table: Omit<Table, "rows">;
  rows(results: Json): string[][];
};

const valuesOf = (results: Json, ...keys: string[]): string[] => keys.map((key) => results.get(key).summary());

const RESULT_TYPES: ResultType[] = [
  {
    names: ["FIX_CASCADE"],
    wrapper: "fix_cascade_complete",
    members: ["fix_id", "branches_fixed", "test_results", "all_successful"],
    tracking: "fix_tracking",
    keyedBy: "fix_id",
    branches: ["branches_fixed", "succeeded", "failed"],
    table: { title: "Fix cascades", columns: ["Branch", "Fixed", "Tests"] },
    rows(results) {
      const fixed = new Set([...results.get("branches_fixed").texts(), ...results.get("succeeded").texts()]);
      const all = new Set([
        ...fixed,
        ...results.get("failed").texts(),
        ...results
          .get("test_results")
          .entries()
          .map(([branch]) => branch),
      ]);
      return [...all].map((branch) => [
        branch,
        fixed.has(branch) ? "Yes" : "No",
        results.get("test_results", branch).summary(),
      ]);
    },
  },
  {
    names: ["INTEGRATION", "INTEGRATE_WAVE_EFFORTS"],
    wrapper: "integration_complete",
    members: ["integration_branch", "merged_branches", "conflicts_resolved", "build_status", "test_status"],
    tracking: "integration_status",
    keyedBy: "integration_branch",
    branches: ["integration_branch", "merged_branches"],
    table: { title: "Integrations", columns: ["Branch", "Merged", "Conflicts resolved", "Build", "Tests"] },
    rows(results) {
      return [valuesOf(results, ...this.members)].filter((cells) => cells.some(Boolean));
    },
  },
  {
    names: ["SPLIT_COORDINATION", "SPLITTING"],
    wrapper: "split_complete",
    members: ["original_effort", "splits_created", "all_within_limit", "line_counts"],
    tracking: "split_tracking",
    keyedBy: "original_effort",
    branches: ["original_effort", "splits_created"],
    table: { title: "Splits", columns: ["Effort", "Split", "Lines"] },
    rows: (results) =>
      results
        .get("splits_created")
        .texts()
        .map((split) => [results.get("original_effort").summary(), split, results.get("line_counts", split).summary()]),
  },
];

const PARTIAL_MEMBERS = ["succeeded", "failed"];

export type Results = {
  type: ResultType | undefined;
  at: Json;
  /** Plain data, for the master. Undefined when there are none. */
  value: Record<string, unknown> | undefined;
  /** The branches that a partial result left undone. */
  failed: string[];
};

/** Results stand under `results` or at the top of the report, in their type's wrapper or bare. */
export function readResults(report: Json, typeName: string | null): Results {
  const holder =
    report.get("results").isObject && report.get("results").entries().length > 0 ? report.get("results") : report;
  const type = RESULT_TYPES.find(({ names, wrapper }) => names.includes(typeName ?? "") || holder.get(wrapper).exists);
  const at = type && holder.get(type.wrapper).isObject ? holder.get(type.wrapper) : holder;
  const own = at.isObject ? at.entries().filter(([key]) => at !== report || type?.members.includes(key)) : [];
  const partial = PARTIAL_MEMBERS.flatMap((key) => [at.get(key), report.get(key)].find((each) => each.isList) ?? []);
  const members = [...own.map(([, member]) => member), ...partial];
  const value =
    members.length > 0 ? Object.fromEntries(members.map((member) => [member.key, member.value])) : undefined;
  return { type, at, value, failed: partial.find(({ key }) => key === "failed")?.texts() ?? [] };
}

export const branchesOf = ({ type, at }: Results): string[] =>
  type?.branches.flatMap((key) => at.get(key).texts()) ?? [];

/** Adds to what the master tracks under the same key, since a follow-up reports only its own part. */
export function integrate(master: JsonEditor, id: string, { type, at, value }: Results): void {
  if (!type || !value) return;
  const tracked = master.json.get(type.tracking);
  if (tracked.isList) {
    master.append([type.tracking], value);
    return;
  }
  const path = [type.tracking, at.get(type.keyedBy).summary() || id];
  for (const [key, next] of Object.entries(value)) {
    const before = master.json.get(...path, key).value;
    if (Array.isArray(before) && Array.isArray(next)) master.set([...path, key], [...new Set([...before, ...next])]);
    else if (before instanceof Object && !Array.isArray(before) && at.get(key).isObject)
      master.assign([...path, key], Object(next));
    else master.set([...path, key], next);
  }
}

export const resultTables = (subs: readonly { id: string; results: Results }[]): Table[] =>
  RESULT_TYPES.map((type) => ({
    title: type.table.title,
    columns: ["Sub-orchestrator", ...type.table.columns],
    rows: subs.flatMap(({ id, results }) =>
      results.type === type
        ? type.rows(results.at).map((cells) => ({ cells: [id, ...cells], source: results.at.source }))
        : [],
    ),
  }));
