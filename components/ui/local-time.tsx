"use client";

import type { ReactNode } from "react";
import { isDateOnly } from "@/lib/model/days";
import { useHydrated } from "./clock";

const STYLES = {
  time: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  date: { month: "short", day: "numeric", year: "numeric" },
  day: { weekday: "long", month: "long", day: "numeric", year: "numeric" },
  moment: { month: "short", day: "numeric", year: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

type Style = keyof typeof STYLES;

const formats = new Map<string, Intl.DateTimeFormat>();

/** Writes instants in the visitor's time zone, and in UTC until that is known. A bare date keeps its day and gets no time. */
export function useLocalTime(): (at: string | number, style: Style) => string {
  const hydrated = useHydrated();
  return (at, wanted) => {
    const bare = isDateOnly(new Date(at).toISOString());
    if (bare && wanted === "time") return "";
    const style = bare && wanted === "moment" ? "date" : wanted;
    const timeZone = hydrated && !bare ? undefined : "UTC";
    const key = `${style} ${timeZone}`;
    const format = formats.get(key) ?? new Intl.DateTimeFormat("en", { ...STYLES[style], timeZone });
    formats.set(key, format);
    return format.format(new Date(at));
  };
}

export function LocalTime({ at, as = "moment", className }: { at: string; as?: Style; className?: string }): ReactNode {
  const write = useLocalTime();
  return (
    // Node and the browser may join a date and a time with different words.
    <time dateTime={at} className={className} suppressHydrationWarning>
      {write(at, as)}
    </time>
  );
}
