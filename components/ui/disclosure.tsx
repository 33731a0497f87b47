"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type Props = { summary: ReactNode; initiallyOpen?: boolean; className?: string; children: ReactNode };

/** Folds its children, which are rendered, and so fetch, only once it is open. */
export function Disclosure({ summary, initiallyOpen = false, className, children }: Props): ReactNode {
  const [open, setOpen] = useState(initiallyOpen);
  return (
    <div className={className}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group/fold flex min-h-7 max-w-full items-center gap-1 rounded text-left text-muted hover:text-ink pointer-coarse:min-h-9"
      >
        <ChevronRight className="size-3.5 shrink-0 transition-transform group-aria-expanded/fold:rotate-90" />
        {summary}
      </button>
      {open && <div className="mt-1.5">{children}</div>}
    </div>
  );
}
