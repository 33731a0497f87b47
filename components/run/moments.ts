import { queryString } from "@/components/ui/url-params";
import type { Timeline } from "@/lib/model/api/history";
import type { RunEvent } from "@/lib/model/event";
import { runHref, sourceHref } from "@/lib/model/hrefs";
import type { Source } from "@/lib/model/source";

/** As `?compare=`, the moment before whichever one is shown. */
export const PREVIOUS = "previous";

/** Of the state that held at this time; -1 before the first. */
export const momentIndex = (moments: Timeline["moments"], at: string): number =>
  moments.findLastIndex((moment) => Date.parse(moment.at) <= Date.parse(at));

export const momentBefore = (moments: Timeline["moments"], at: string): string | undefined =>
  moments[momentIndex(moments, at) - 1]?.at;

/**
 * An event may be dated by the files' own words, before any stored state holds it. So its links name it as `?seen=`,
 * by its commit or else its time, and the page finds the state.
 */
const seenOf = ({ commit, at }: RunEvent): string => commit ?? at;

export const momentOfSeen = (moments: Timeline["moments"], seen: string): string | undefined =>
  moments.find(({ commit, at }) => (seen.includes(":") ? at >= seen : commit === seen))?.at;

/** The run as an event's change left it, with what that change did. */
export const changeHref = (event: RunEvent): string =>
  `${runHref(event.runId)}${queryString({ compare: PREVIOUS, seen: seenOf(event) })}`;

/** The file as it was when the event was read from it. */
export const eventSourceHref = (event: RunEvent, source: Source): string =>
  `${sourceHref(event.runId, source)}&${new URLSearchParams({ seen: seenOf(event) })}`;
