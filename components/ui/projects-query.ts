import { apiQuery } from "@/components/api/queries";
import { MAX_PAGE_SIZE } from "@/lib/model/limits";

export const projectsQuery = apiQuery("GET /projects", { query: { limit: MAX_PAGE_SIZE } });
