import { notFound } from "next/navigation";
import { cache } from "react";
import { hasStatus } from "@/components/api/client";
import { serverApi } from "@/components/api/prefetch";
import type { RunDetail } from "@/lib/model/api/runs";

/** The run that a page's address names, read once for its title and its body. Null when it cannot be read now. */
export const findRun = cache(
  (id: string): Promise<RunDetail | null> =>
    serverApi("GET /runs/{id}", { params: { id } }).catch((error) => (hasStatus(error, 404) ? notFound() : null)),
);
