import { apiQuery } from "@/components/api/queries";

export const recentEventsQuery = apiQuery("GET /history", { query: { limit: 40 } });
