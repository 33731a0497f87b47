"use client";

import type { ReactNode } from "react";
import { ActivityPill, Banners } from "./banners";
import { Sidebar, TabBar } from "./navigation";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <Sidebar onSearch={() => {}} onShortcuts={() => {}} />
      <div className="flex min-h-dvh flex-col pb-16 md:pb-0 md:pl-52 print:p-0">
        <Banners />
        <main id="content" className="flex min-w-0 flex-1 flex-col">
          {children}
        </main>
      </div>
      <TabBar onSearch={() => {}} />
      <ActivityPill />
    </>
  );
}
