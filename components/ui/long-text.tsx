"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";

const LONG_CHARACTERS = 260;

/** Imported text of any length. A long one is cut short until it is opened. */
export function LongText({ children, className }: { children: string; className?: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const long = children.length > LONG_CHARACTERS;
  return (
    <div className={clsx("wrap-anywhere min-w-0 whitespace-pre-line", className)}>
      {long && !open ? `${[...children].slice(0, LONG_CHARACTERS - 40).join("")}…` : children}{" "}
      {long && (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="relative rounded font-medium text-accent text-xs hover:underline"
        >
          {open ? "Less" : "More"}
        </button>
      )}
    </div>
  );
}
