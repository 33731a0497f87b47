import type { JsonEditor } from "../../formats/json/editor";
import type { JsonPath } from "../../formats/json/json";
import { type Agent, isOurHook } from "./agents";

export const SERVER_NAME = "missiondeck";

/** Removes what is at `path`, and each list or object around it that this leaves empty. */
function removeWithEmptied(settings: JsonEditor, path: JsonPath): void {
  if (!settings.json.get(...path).exists) return;
  const around = path.slice(0, -1);
  const left = settings.remove(path).json.get(...around).value;
  if (around.length === 0 || Object.keys(left ?? {}).length > 0) return;
  // A group's "hooks" list is all that the group is for, whatever matcher it has.
  removeWithEmptied(settings, around.length > 1 && around.at(-1) === "hooks" ? around.slice(0, -1) : around);
}

/** Leaves one hook of ours at each event, or with `remove` none. The user's own hooks stay where they are. */
export function setHooks(settings: JsonEditor, agent: Agent, command: string, remove: boolean): void {
  for (const event of Object.values(agent.events)) {
    const ours = settings.json
      .get("hooks", event)
      .items()
      .flatMap((group) => group.get("hooks").items())
      .filter((handler) => {
        const runs = handler.get("command").text() ?? "";
        return runs === command || isOurHook(runs);
      })
      .map((handler) => handler.path);
    const kept = remove ? undefined : ours.shift();
    for (const path of ours.reverse()) removeWithEmptied(settings, path);
    if (kept) settings.set([...kept, "command"], command);
    else if (!remove) {
      settings.append(["hooks", event], { hooks: [{ type: "command", command, timeout: agent.hookTimeout }] });
    }
  }
}

export function setServer(settings: JsonEditor, [command, ...args]: readonly string[], remove: boolean): void {
  if (remove) removeWithEmptied(settings, ["mcpServers", SERVER_NAME]);
  else settings.assign(["mcpServers", SERVER_NAME], { command, args });
}
