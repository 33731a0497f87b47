import { apiQuery } from "@/components/api/queries";
import type { UrlParams } from "@/components/ui/url-params";

export const PERIODS = [
  ["26", "Last 6 months"],
  ["4", "Last 4 weeks"],
  ["13", "Last 3 months"],
  ["52", "Last year"],
  ["260", "Last 5 years"],
] as const;

export function insightsQuery({ weeks, project }: UrlParams) {
  const [period] = PERIODS.find(([value]) => value === weeks) ?? PERIODS[0];
  return apiQuery("GET /insights", { query: { project, weeks: Number(period) } });
}
