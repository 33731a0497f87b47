import { apiPages, apiQuery } from "@/components/api/queries";

const VIEWS = ["inbox", "snoozed", "dormant"] as const;
export type View = (typeof VIEWS)[number];

/** What the inbox shows: a queue, and beside it a gate or a verdict. */
export type Place = { view: View; gate?: string; verdict?: string };

export function placeOf({ view, gate, verdict }: Record<string, unknown>): Place {
  const id = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);
  return { view: VIEWS.find((known) => known === view) ?? "inbox", gate: id(gate), verdict: id(verdict) };
}

export function placeHref({ view, gate, verdict }: Place): string {
  const query = String(
    new URLSearchParams({ ...(view !== "inbox" && { view }), ...(gate && { gate }), ...(verdict && { verdict }) }),
  );
  return `/inbox${query && `?${query}`}`;
}

export const queuePages = (view: View) => apiPages("GET /gates", { query: { view } });

export const reviewQuery = (id: string) => apiQuery("GET /gates/{id}", { params: { id } });

export const answeredQuery = apiQuery("GET /verdicts", { query: { limit: 5 } });
