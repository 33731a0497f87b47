"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { useHydrated, useNow } from "./clock";
import { duration, exactTime, relativeTime } from "./wording";

type Props = {
  at: string | null | undefined;
  /** "3h" in place of "3h ago". */
  elapsed?: boolean;
  className?: string;
};

export function RelativeTime({ at, elapsed, className }: Props): ReactNode {
  const now = useNow();
  const hydrated = useHydrated();
  if (!at) return <span className={className}>unknown</span>;
  return (
    <time
      dateTime={at}
      title={hydrated ? exactTime(at) : at}
      className={clsx("relative whitespace-nowrap tabular-nums", className)}
    >
      {elapsed ? duration(now - Date.parse(at)) : relativeTime(at, now)}
    </time>
  );
}
