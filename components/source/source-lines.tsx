import clsx from "clsx";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { MoreRow } from "@/components/ui/capped-list";
import { Notice } from "@/components/ui/states";
import { plural } from "@/components/ui/wording";

/** A file may have a hundred thousand lines, so they are drawn this many at a time. */
const LINES_A_STEP = 1000;

/** Numbered text, scrolled to `line`. */
export function SourceLines({ text, line }: { text: string; line: number | undefined }): ReactNode {
  const lines = useMemo(() => text.replace(/\r?\n$/, "").split(/\r?\n/), [text]);
  const centre = Math.min(line ?? 0, lines.length);
  const [before, setBefore] = useState(LINES_A_STEP);
  const [after, setAfter] = useState(LINES_A_STEP);
  const first = Math.max(0, centre - before);
  const shown = lines.slice(first, centre + after).map((content, index) => ({ content, number: first + index + 1 }));
  const left = lines.length - first - shown.length;
  const marked = useRef<HTMLLIElement>(null);
  // An effect runs after the router has scrolled a new page to its top.
  useEffect(() => void marked.current?.scrollIntoView({ block: "center" }), []);
  return (
    <>
      {line !== undefined && line > lines.length && (
        <Notice tone="warning">
          The file has changed and has no line {line} now: it has {plural(lines.length, "line")}.
        </Notice>
      )}
      <div className="card overflow-hidden">
        {first > 0 && (
          <div className="-mt-px border-b">
            <MoreRow onClick={() => setBefore(before + LINES_A_STEP)}>Show earlier ({plural(first, "line")})</MoreRow>
          </div>
        )}
        <ol start={first + 1} aria-label="Lines" className="py-2 font-mono text-xs leading-5">
          {shown.map(({ content, number }) => (
            <li
              key={number}
              ref={number === line ? marked : undefined}
              aria-current={number === line ? "location" : undefined}
              data-number={number}
              className={clsx(
                "wrap-anywhere relative min-h-5 whitespace-pre-wrap pr-3 pl-13 sm:pl-16",
                "before:absolute before:left-0 before:w-10 before:whitespace-nowrap before:text-right before:text-faint before:content-[attr(data-number)] sm:before:w-12",
                number === line && "bg-accent-soft shadow-[inset_2px_0_var(--accent)]",
              )}
            >
              {content}
            </li>
          ))}
        </ol>
        {left > 0 && (
          <MoreRow onClick={() => setAfter(after + LINES_A_STEP)}>Show more ({plural(left, "line")})</MoreRow>
        )}
      </div>
    </>
  );
}
