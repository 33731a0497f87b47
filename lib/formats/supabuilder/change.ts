import { Failure } from "../../model/failure";
import type { Edit } from "../format";
import { editJson, type JsonEditor } from "../json/editor";
import { withEdits } from "../memory-files";
import { writeDay } from "../values/dates";
import { listMission } from "./listing";
import { loadMission, type Mission } from "./mission";
import { noteInJournal, noteInOverview } from "./notes";
import { missingFromWiki } from "./wiki";

export type Change = {
  /** What happened, as a sentence without its full stop. */
  event: string;
  /** A person's or an agent's own words about it. */
  detail?: string | null;
  /** Members of mission.json. */
  set?: Record<string, unknown>;
  edit?: (json: JsonEditor) => void;
  /** The heading in the overview under which it is told. Without one it is too small for the overview and the journal. */
  heading?: "Decisions" | "Notes";
  /** It counts as work on the mission's modules. */
  touchesModules?: boolean;
};

/** The edits that bring state.json in step with a mission as it will be. */
export function stateEdits(mission: Mission, { event, touchesModules }: Partial<Change> = {}): Edit[] {
  const { files, project, modules, name } = mission;
  const state = editJson(files, project.stateFile);
  listMission(state, mission);
  if (project.modern && event) state.set(["latest"], `${name}: ${event}.`);
  const touched = project.state.get("last_module_touched").text() ?? "";
  if (touchesModules && !project.modern && !modules.includes(touched))
    state.assign([], { last_module_touched: modules[0] });
  return state.edits;
}

/** Every change to a mission goes through here, so that its files never tell different stories. */
export function changeMission(mission: Mission, change: Change, at: Date): Edit[] {
  const { files, path, modern } = mission;
  const { event, detail = null, heading } = change;
  const json = editJson(files, path).assign([], change.set ?? {});
  change.edit?.(json);
  if (json.edits.length === 0) return [];
  const told = detail ? `${event}: ${detail}` : `${event}.`;
  if (modern) json.set(["last_update"], told);
  const notes = heading ? [noteInOverview(mission, heading, told, at), noteInJournal(mission, event, detail, at)] : [];
  return [...json.edits, ...stateEdits(loadMission(withEdits(files, json.edits, at), path), change), ...notes];
}

/** The members of mission.json once it is complete. Refuses while the wiki lags behind. */
export function completion(mission: Mission, at: Date): Record<string, unknown> {
  const missing = missingFromWiki(mission);
  if (missing.length === 0) return { status: "done", phase: "done", completed: writeDay(at) };
  throw new Failure(
    "refused",
    `The mission cannot be completed until the wiki is in step: ${missing.join("; ")}. The action sync-wiki writes these.`,
  );
}
