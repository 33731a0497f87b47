import { runHref } from "@/components/ui/hrefs";
import { queryString } from "@/components/ui/url-params";
import type { Timeline } from "@/lib/model/api/history";

/** As `?compare=`, the moment before whichever one is shown. */
export const PREVIOUS = "previous";

/** Of the state that held at this time; -1 before the first. */
export const momentIndex = (moments: Timeline["moments"], at: string): number =>
  moments.findLastIndex((moment) => Date.parse(moment.at) <= Date.parse(at));

export const momentBefore = (moments: Timeline["moments"], at: string): string | undefined =>
  moments[momentIndex(moments, at) - 1]?.at;

/** The run as one change left it, with what that change did. */
export const changeHref = (runId: string, at: string): string =>
  `${runHref(runId)}${queryString({ at, compare: PREVIOUS })}`;
