import type { Page, PageQuery } from "../../model/api/endpoint";
import type { PortfolioRow, Timeline } from "../../model/api/history";
import type { Db } from "../../store/db";
import { eventsOfRuns } from "../../store/history/events";
import { listRuns } from "../../store/run-lists";
import { loadRuns } from "../../store/runs";
import { PHASE_KINDS, phaseSpans, runSpan } from "./spans";

export type RunInTime = Pick<PortfolioRow, "from" | "to" | "ongoing"> & { title: string; phases: Timeline["phases"] };

/** By id. */
export async function runsInTime(db: Db, ids: readonly string[]): Promise<Map<string, RunInTime>> {
  const runs = await loadRuns(db, ids);
  const marks = await eventsOfRuns(db, ids, [...PHASE_KINDS, "run-found", "status-changed"]);
  return new Map(
    [...runs].map(([id, { run, missing }]) => {
      const own = marks.get(id) ?? [];
      const phases = phaseSpans(run, own, !missing);
      return [id, { title: run.title, phases, ...runSpan(run, phases, own, !missing) }];
    }),
  );
}

export async function portfolioOf(
  db: Db,
  machineId: string,
  query: PageQuery & { project?: string },
): Promise<Page<PortfolioRow>> {
  const page = await listRuns(db, machineId, { ...query, view: query.project ? "all" : "visible", sort: "updated" });
  const inTime = await runsInTime(
    db,
    page.items.map(({ id }) => id),
  );
  const items = page.items.flatMap((run) => {
    const found = inTime.get(run.id);
    return found ? [{ run, from: found.from, to: found.to, ongoing: found.ongoing, phases: found.phases }] : [];
  });
  return { ...page, items };
}
