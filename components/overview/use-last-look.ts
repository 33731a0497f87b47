import { useEffect } from "react";
import { readStored, useStored, writeStored } from "@/components/ui/use-stored";

const NAME = "last-look";
/** Coming back sooner than this continues the same look, so that a reload or a trip to the inbox clears nothing. */
const PAUSE_MS = 30 * 60_000;

/** `before` is when the previous look ended. */
type Looks = { latest: number; before: number | null };

function noteLook(arriving: boolean): void {
  const now = Date.now();
  const { latest, before } = readStored<Looks>(NAME) ?? { latest: now, before: null };
  writeStored<Looks>(NAME, { latest: now, before: arriving && now - latest > PAUSE_MS ? latest : before });
}

export const markSeen = (): void => writeStored<Looks>(NAME, { latest: Date.now(), before: Date.now() });

/** When this browser last had the overview in front, before the present look; null on a first visit. */
export function useLastLook(): string | null {
  useEffect(() => {
    const listening = new AbortController();
    const note = (): void => noteLook(!document.hidden);
    if (!document.hidden) noteLook(true);
    document.addEventListener("visibilitychange", note, listening);
    return () => {
      listening.abort();
      noteLook(false);
    };
  }, []);
  const before = useStored<Looks>(NAME)?.before;
  return before ? new Date(before).toISOString() : null;
}
