import { diskFiles } from "../workspace/disk-files";
import { hasListener } from "../workspace/mailbox/listeners";
import { AGENTS, isOurHook } from "./connect/agents";

/** The agents whose settings for the project run Missiondeck's hook, by the names that `connect` takes. */
export function connectedAgents(root: string): string[] {
  const files = diskFiles({ root });
  return AGENTS.filter(({ hooksFile }) => isOurHook(files.read(hooksFile)?.text ?? "")).map(({ name }) => name);
}

/** Whether an agent is waiting on the project's mailbox now, or has hooks that will read it. */
export function listenerOf(root: string): "waiting" | "hooks" | "none" {
  if (hasListener(root)) return "waiting";
  return connectedAgents(root).length > 0 ? "hooks" : "none";
}
