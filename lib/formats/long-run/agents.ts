import type { LogEntry, Signals } from "../../model/run";
import type { Diagnostic } from "../../model/source";
import type { Files } from "../files";
import { optionalJson } from "../json/read";
import { sibling } from "../paths";
import { planLabel, readCount } from "./figures";

const FAILURES: Record<string, string> = { failed: "failed", timeout: "timed out" };

/** What agent-history.json tells of the agents that worked on each plan. */
export function readAgents(
  files: Files,
  path: string,
  currentPlan: number | undefined,
  diagnostics: Diagnostic[],
): { log: LogEntry[]; signals: Signals } {
  const history = optionalJson(files, sibling(path, "agent-history.json"), diagnostics).first("agents", "entries");
  const agents = history.items().map((agent) => ({
    plan: readCount(agent.get("plan").text() ?? "").count,
    task: agent.get("task_description").text(),
    status: agent.get("status").word() ?? "",
    startedAt: agent.get("timestamp").instant(),
    endedAt: agent.get("completion_timestamp").instant(),
    source: agent.source,
  }));
  const log = agents.flatMap(({ plan, task, status, startedAt, endedAt, source }): LogEntry[] => {
    if (!startedAt) return [];
    const name = plan === null ? "A plan" : `Plan ${planLabel(plan)}`;
    const started: LogEntry = {
      at: startedAt,
      kind: "action",
      text: `${name} started${task ? `: ${task}` : ""}`,
      source,
    };
    if (!Object.hasOwn(FAILURES, status)) return [started];
    return [started, { at: endedAt ?? startedAt, kind: "error", text: `${name} ${FAILURES[status]}`, source }];
  });
  const attempts = agents.filter(({ plan, status }) => plan === currentPlan && status !== "interrupted");
  const last = attempts.at(-1);
  const signals: Signals = {};
  if (last && attempts.length > 1) signals.retries = { count: attempts.length - 1, source: last.source };
  if (last?.startedAt && ["spawned", "resumed"].includes(last.status)) {
    signals.executingSince = { at: last.startedAt, source: last.source };
  }
  return { log: log.sort((a, b) => a.at.localeCompare(b.at)), signals };
}
