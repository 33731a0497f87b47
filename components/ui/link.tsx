"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps, ReactNode } from "react";

const Navigating = (): ReactNode => useLinkStatus().pending && <span hidden data-navigating />;

/** A link within the dashboard. Every page is live data, so fetching one ahead would only load the server. */
export const Link = ({ children, ...props }: ComponentProps<typeof NextLink>): ReactNode => (
  <NextLink prefetch={false} {...props}>
    {children}
    <Navigating />
  </NextLink>
);

const OPENABLE = /^(https?:\/\/|mailto:)/i;

/** A link to an address from imported text. Anything but a web or mail address stays text. */
export function OutsideLink({ href, children, className = "link" }: ComponentProps<"a">): ReactNode {
  if (!href || !OPENABLE.test(href)) return <span title={href}>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer" className={className}>
      {children}
    </a>
  );
}
