import type { LoggedCommit } from "../../workspace/git/history";

/**
 * Gives each commit of a line a time of its own, in the line's order. It is the author's date, which a rebase keeps,
 * unless that is before the parent's or in the future. Of commits in one second, the last gets the second itself.
 */
export function commitTimes(
  line: readonly LoggedCommit[],
  now: number,
): { id: string; at: string; committedAt: string }[] {
  let floor = 0;
  const rising = line.map(({ id, authored, committed }) => {
    const stated = Math.min(authored, committed);
    floor = stated <= now ? Math.max(floor, stated) : floor || now;
    return { id, at: floor, committed: committed <= now ? committed : floor };
  });
  let ceiling = Infinity;
  const spread = rising.toReversed().map(({ id, at, committed }) => {
    ceiling = Math.min(ceiling - 1, at);
    return { id, at: new Date(ceiling).toISOString(), committedAt: new Date(Math.max(at, committed)).toISOString() };
  });
  return spread.reverse();
}
