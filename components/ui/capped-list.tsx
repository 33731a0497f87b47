"use client";

import { type ReactNode, useState } from "react";

type MoreProps = { onClick: () => void; expanded?: boolean; disabled?: boolean; children: ReactNode };

/** The last row of a card, which shows more of it. */
export function MoreRow({ onClick, expanded, disabled, children }: MoreProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={expanded}
      disabled={disabled}
      onClick={onClick}
      className="block h-9 w-full rounded-b-lg border-t px-3 font-medium text-muted text-xs tabular-nums -outline-offset-2 hover:bg-hover hover:text-ink pointer-coarse:h-11 print:hidden"
    >
      {children}
    </button>
  );
}

/** The first `cap` items, and the row that shows the rest. A few over the cap are not worth a click. */
export function useCapped<Item>(items: readonly Item[], cap: number): [shown: readonly Item[], more: ReactNode] {
  const [all, setAll] = useState(false);
  if (items.length <= cap + 2) return [items, null];
  return [
    all ? items : items.slice(0, cap),
    <MoreRow key="more" expanded={all} onClick={() => setAll(!all)}>
      {all ? "Show fewer" : `Show all ${items.length.toLocaleString("en")}`}
    </MoreRow>,
  ];
}

/** A card of list items. */
export function CappedList({ cap = 6, children }: { cap?: number; children: ReactNode[] }): ReactNode {
  const [shown, more] = useCapped(children, cap);
  return (
    <div className="card">
      <ul className="divide-y">{shown}</ul>
      {more}
    </div>
  );
}
