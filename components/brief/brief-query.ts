import { apiQuery } from "@/components/api/queries";
import type { UrlParams } from "@/components/ui/url-params";

export const briefQuery = ({ project }: UrlParams) => apiQuery("GET /brief", { query: { project } });
