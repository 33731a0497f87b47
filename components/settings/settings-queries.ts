import { apiQuery } from "@/components/api/queries";
import { MAX_PAGE_SIZE } from "@/lib/model/limits";

const ALL = { query: { limit: MAX_PAGE_SIZE } };

export const settingsQuery = apiQuery("GET /settings");
export const connectionsQuery = apiQuery("GET /connections", ALL);
export const channelsQuery = apiQuery("GET /channels", ALL);
export const tokensQuery = apiQuery("GET /tokens", ALL);
