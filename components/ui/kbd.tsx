"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { useHydrated } from "./clock";

/** A key's name, with "Mod" for Ctrl or ⌘. As a `hint` in a control it is left out of its name, and off touch screens. */
export function Kbd({ hint, children }: { hint?: boolean; children: string }): ReactNode {
  const apple = useHydrated() && /Mac|iPhone|iPad/.test(navigator.userAgent);
  return (
    <kbd
      aria-hidden={hint}
      className={clsx(
        "h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded border border-current/25 px-1 font-normal font-sans text-[11px] leading-none",
        hint ? "hidden md:not-pointer-coarse:inline-flex" : "inline-flex",
      )}
    >
      {children.replace("Mod", apple ? "⌘" : "Ctrl")}
    </kbd>
  );
}
