import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

type Props = { href: string; mark: ReactNode; title: ReactNode; line: ReactNode; children?: ReactNode };

/** A row of the overview, all of it a link. Its children stand at the right. */
export function Row({ href, mark, title, line, children }: Props): ReactNode {
  return (
    <li className="relative flex items-start gap-2.5 px-3.5 py-2.5 hover:bg-sunken">
      <span className="flex h-5 items-center">{mark}</span>
      <div className="min-w-0 flex-1">
        <Link href={href} className="row-link font-medium">
          <span className="line-clamp-2 sm:line-clamp-1">{title}</span>
        </Link>
        <p className="line-clamp-2 text-muted text-xs leading-4.5 sm:line-clamp-1">{line}</p>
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
