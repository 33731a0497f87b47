import type { BodyOf, ParamsOf, QueryOf, ResponseOf, Route } from "../model/api/contract";
import type { Caller } from "./access";
import type { Services } from "./services";

/** A request that has been authorised and parsed. */
export type Call<R extends Route> = Services & {
  params: ParamsOf<R>;
  query: QueryOf<R>;
  body: BodyOf<R>;
  caller: Caller;
  request: Request;
};

/** A handler gives the route's JSON, or a `Response` when it needs another status or media type. */
export type Handler<R extends Route> = (call: Call<R>) => Promise<ResponseOf<R> | Response> | ResponseOf<R> | Response;

/** The handlers of one table of endpoints: `HandlersOf<typeof runEndpoints>`. */
export type HandlersOf<Endpoints> = { [R in keyof Endpoints & Route]: Handler<R> };

export const DONE = { ok: true } as const;
