import type { BodyInput, ParamsOf, QueryInput, ResponseOf, Route } from "@/lib/model/api/contract";

type Given<Name extends string, Value, Absent extends boolean> = Absent extends true
  ? { [Key in Name]?: undefined }
  : { [Key in Name]: Value };

export type Args<R extends Route> = Given<"params", ParamsOf<R>, R extends `${string}{${string}` ? false : true> &
  Given<"body", BodyInput<R>, undefined extends BodyInput<R> ? true : false> & { query?: QueryInput<R> };

/** The arguments may be left out where the route needs none. */
export type ArgsList<R extends Route> = Record<never, never> extends Args<R> ? [args?: Args<R>] : [args: Args<R>];

export type LooseArgs = { params?: Record<string, string>; query?: unknown; body?: unknown };

export type Transport = (url: string, init: RequestInit) => Promise<Response>;

/** A refusal by the server, or with status 0 a server that could not be reached. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

/** A route's address, also for downloads. Empty query values are left out. */
export function apiUrl(route: Route, { params = {}, query }: LooseArgs = {}): string {
  const path = route.replace(/^\w+ /, "").replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name] ?? ""));
  const pairs = Object.entries(query ?? {}).filter(([, value]) => (value ?? "") !== "");
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return `/api/v1${path}${search && `?${search}`}`;
}

export async function request<R extends Route>(
  transport: Transport,
  route: R,
  args: LooseArgs = {},
  init: RequestInit = {},
): Promise<ResponseOf<R>> {
  const method = route.slice(0, route.indexOf(" "));
  const write = method !== "GET" && {
    headers: { "content-type": "application/json" },
    body: JSON.stringify(args.body ?? {}),
  };
  const response = await transport(apiUrl(route, args), { method, ...write, ...init });
  if (response.ok) return response.json();
  // A proxy in between answers with a page of its own.
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(
    response.status,
    error?.code ?? "unavailable",
    error?.message ?? `The server answered ${response.status}. Check that Missiondeck is still running.`,
  );
}

export const overNetwork: Transport = (url, init) =>
  fetch(url, init).catch(() => {
    throw new ApiError(0, "unreachable", "Missiondeck cannot be reached. Check that it is still running.");
  });

/** Calls the API from the browser: `api("PATCH /projects/{id}", { params: { id }, body: { hidden: true } })`. */
export const api = <R extends Route>(route: R, ...[args]: ArgsList<R>): Promise<ResponseOf<R>> =>
  request(overNetwork, route, args);
