"use client";

import { createContext, type ReactNode, useContext, useEffect, useState, useSyncExternalStore } from "react";

const TICK_MS = 20_000;

const NowContext = createContext(0);

/** Starts at the server's time, so that the first render in the browser equals the server's. */
export function Clock({ start, children }: { start: number; children: ReactNode }): ReactNode {
  const [now, setNow] = useState(start);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return <NowContext value={now}>{children}</NowContext>;
}

export const useNow = (): number => useContext(NowContext);

const never = () => () => {};

/** False on the server and while hydrating, when the visitor's time zone, locale and storage are unknown. */
export const useHydrated = (): boolean =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
