import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { apiUrl } from "@/components/api/client";
import type { Route } from "@/lib/model/api/contract";
import { buttonClass } from "./button";

export function CsvLink({ route, children }: { route: Extract<Route, `${string}.csv`>; children: string }): ReactNode {
  return (
    <a href={apiUrl(route)} download className={buttonClass()}>
      <Download className="size-3.5" />
      {children}
    </a>
  );
}
