import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

type Props = {
  href: string;
  mark: ReactNode;
  title: ReactNode;
  line: ReactNode;
  stacked?: boolean;
  children?: ReactNode;
};

/** A row of the overview, all of it a link: one line, or two on a phone and when `stacked`. Its children stand at the right. */
export function Row({ href, mark, title, line, stacked, children }: Props): ReactNode {
  return (
    <li className="relative flex items-start gap-2.5 px-3.5 py-2 hover:bg-sunken max-sm:py-2.5">
      <span className="flex h-5 items-center">{mark}</span>
      <div className={clsx("min-w-0 flex-1 items-baseline gap-2.5", !stacked && "sm:flex")}>
        <Link href={href} className="row-link min-w-0 shrink-0 font-medium sm:max-w-2/3">
          <span className="max-sm:line-clamp-2 sm:block sm:truncate">{title}</span>
        </Link>
        <p className="min-w-0 text-faint text-xs leading-4.5 max-sm:line-clamp-2 sm:truncate">{line}</p>
      </div>
      {children}
    </li>
  );
}

/** Ends a list that has more rows than are shown. */
export function RestLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={href}
      className="flex h-9 items-center justify-center border-t font-medium text-muted text-xs -outline-offset-2 hover:bg-sunken hover:text-ink pointer-coarse:h-11"
    >
      {children}
    </Link>
  );
}
