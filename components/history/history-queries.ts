import { apiPages } from "@/components/api/queries";
import { oneOf, type UrlParams } from "@/components/ui/url-params";
import { EVENT_LOOKS } from "./event-looks";

export const eventsQuery = ({ kind, project }: UrlParams) =>
  apiPages("GET /history", { query: { project, kind: oneOf(EVENT_LOOKS, kind), limit: 100 } });

export const verdictsQuery = apiPages("GET /verdicts");
