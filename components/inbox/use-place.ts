import { useSearchParams } from "next/navigation";
import { useCallback, useEffect, useState } from "react";
import { type Place, placeHref, placeOf } from "./place";

type Go = (place: Place, how?: "pushState" | "replaceState") => void;

/** The address as state. It changes at once and without the server, so the next key press meets the next gate. */
export function usePlace(): [Place, Go] {
  const search = useSearchParams();
  const [place, setPlace] = useState(() => placeOf(Object.fromEntries(search)));
  // biome-ignore lint/correctness/useExhaustiveDependencies: Next's copy of the address says when to look, but lags
  useEffect(() => setPlace(placeOf(Object.fromEntries(new URLSearchParams(location.search)))), [search]);
  const go = useCallback<Go>((next, how = "replaceState") => {
    history[how](null, "", placeHref(next));
    setPlace(next);
    window.scrollTo(0, 0);
  }, []);
  return [place, go];
}
