import clsx from "clsx";
import type { ReactNode } from "react";
import { sourceHref } from "@/lib/model/hrefs";
import type { Source } from "@/lib/model/source";
import { Link } from "./link";
import { baseName } from "./wording";

type Props = {
  runId: string;
  source: Source | null | undefined;
  at?: string | null;
  href?: string;
  className?: string;
  children?: ReactNode;
};

/** "STATE.md:12", which opens that file at that line. */
export function SourceLink({ runId, source, at, href, className, children }: Props): ReactNode {
  if (!source) return null;
  const place = source.line ? `${source.file}:${source.line}` : source.file;
  return (
    <Link
      href={href ?? sourceHref(runId, source, at)}
      title={place}
      className={clsx(
        "relative inline-block max-w-full truncate align-bottom font-mono text-[11px] text-faint leading-5 pointer-coarse:leading-6 hover:text-accent hover:underline",
        className,
      )}
    >
      {children ?? baseName(place)}
    </Link>
  );
}
