import { version } from "../../../package.json";
import { FORMATS } from "../../formats/registry";
import { briefOf } from "../../insight/brief/brief";
import type { overviewEndpoints } from "../../model/api/overview";
import type { RunFilter } from "../../model/api/runs";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../../model/limits";
import type { Db } from "../../store/db";
import { isStoreDown } from "../../store/errors";
import { inView, listGates, waitingGates } from "../../store/gates";
import { countHiddenProjects, findProjects } from "../../store/projects";
import { countRuns, listRunIds, listRuns } from "../../store/run-lists";
import { loadRuns } from "../../store/runs";
import { listFolders } from "../../store/settings";
import { lostVerdicts } from "../../store/verdicts";
import { eventStream } from "../event-stream";
import type { HandlersOf } from "../handler";
import { openApiDocument } from "../openapi";

const firstPage = (view: RunFilter["view"], limit = DEFAULT_PAGE_SIZE): RunFilter => ({ view, limit, sort: "updated" });

/** A lost verdict whose question is back in the inbox is one item with it. */
async function countNeedsYou(db: Db): Promise<number> {
  const inbox = new Set(inView(await waitingGates(db), "inbox").map(({ id }) => id));
  return inbox.size + (await lostVerdicts(db)).filter(({ gateId }) => !inbox.has(gateId)).length;
}

export const overviewHandlers: HandlersOf<typeof overviewEndpoints> = {
  "GET /health": ({ live: { activity }, sync }) => ({
    ok: activity.storeError === null,
    importing: activity.importing !== null,
    backfilling: activity.importing !== null || sync.backfilling,
  }),

  "GET /session": async ({ store, live, caller, options }) => ({
    ...{ version, ...caller, demo: options.demo, lastEventId: live.lastEventId },
    formats: FORMATS.map(({ name, label, looksFor }) => ({ name, label, looksFor })),
    // This answer is how a page learns that the store is down.
    needsYou: await countNeedsYou(store).catch((error) => {
      if (!isStoreDown(error)) throw error;
      live.reportFailure(error);
      return 0;
    }),
    activity: live.activity,
  }),

  async "GET /overview"({ store, machineId }) {
    const waiting = await waitingGates(store);
    const folders = await listFolders(store, machineId);
    return {
      gates: await listGates(store, machineId, { view: "inbox", limit: DEFAULT_PAGE_SIZE }, waiting),
      lostVerdicts: await lostVerdicts(store),
      stuck: await listRuns(store, machineId, firstPage("stuck")),
      active: await listRuns(store, machineId, firstPage("active")),
      counts: {
        runs: await countRuns(store, { view: "all" }),
        finished: await countRuns(store, { view: "finished" }),
        dormant: await countRuns(store, { view: "dormant" }),
        dormantGates: inView(waiting, "dormant").length,
        snoozedGates: inView(waiting, "snoozed").length,
        hiddenProjects: await countHiddenProjects(store),
      },
      folders: folders.filter(({ kind }) => kind === "watch").map(({ path }) => path),
    };
  },

  async "GET /brief"({ store, machineId, query: { project } }) {
    const idsIn = (view: RunFilter["view"]) => listRunIds(store, { ...firstPage(view, MAX_PAGE_SIZE), project });
    const runs = await loadRuns(store, [...(await idsIn("active")), ...(await idsIn("dormant"))]);
    const projects = await findProjects(store, machineId);
    const inputs = [...runs.values()].map(({ run, health, projectId }) => ({
      run,
      findings: health,
      projectName: projects.get(projectId)?.name ?? "",
    }));
    return briefOf(inputs, new Date());
  },

  "GET /events": ({ live, access, query, request: { headers } }) =>
    eventStream(
      live,
      headers.get("last-event-id") || query.after,
      async () => (await access.identify(headers)) !== null,
    ),

  "GET /openapi.json": openApiDocument,
};
