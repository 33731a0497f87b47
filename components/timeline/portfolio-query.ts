import { apiPages } from "@/components/api/queries";
import type { UrlParams } from "@/components/ui/url-params";

export const portfolioQuery = ({ project }: UrlParams) => apiPages("GET /timeline", { query: { project } });
