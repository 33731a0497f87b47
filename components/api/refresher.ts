import { matchQuery, type Query, type QueryClient } from "@tanstack/react-query";

const PAUSE_MS = 400;
const ROUTES_OF_ONE_RUN = "GET /runs/{id}";

/** Set as a query's `meta` to keep it fresh in a hidden tab too. */
export const IN_BACKGROUND = { inBackground: true };

function concerns(query: Query, runIds: (string | undefined)[]): boolean {
  const [route] = query.queryKey;
  if (!String(route).startsWith(ROUTES_OF_ONE_RUN)) return true;
  return runIds.some((id) => id === undefined || matchQuery({ queryKey: [route, { params: { id } }] }, query));
}

/**
 * Returns a function that fetches again what a change to one run, or to anything, may have touched. The first change
 * is fetched at once; later ones wait for that round and a pause, so a busy agent cannot flood a slow connection.
 */
export function createRefresher(client: QueryClient): (runId?: string) => void {
  const changed = new Set<string | undefined>();
  let busy = false;

  const drain = async () => {
    busy = true;
    while (changed.size > 0) {
      const runIds = [...changed];
      changed.clear();
      const predicate = (query: Query) => concerns(query, runIds);
      await client.invalidateQueries({ predicate, refetchType: "none" });
      await client.refetchQueries({
        type: "active",
        predicate: (query) => predicate(query) && (!document.hidden || query.meta?.inBackground === true),
      });
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    busy = false;
  };

  return (runId) => {
    changed.add(runId);
    if (!busy) void drain();
  };
}
