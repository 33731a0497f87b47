import type { Db } from "../db";
import { type Snapshot, snapshotOfRow } from "../snapshots";

export type Moment = Pick<Snapshot, "id" | "at" | "commit" | "digest" | "broken">;

/** The latest snapshot up to `at`, or with `sound` the latest that could be read. */
export async function snapshotUpTo(db: Db, runId: string, at: string, sound = false): Promise<Snapshot | null> {
  const where = { runId, at: { lte: at }, broken: sound ? false : undefined };
  const row = await db.prisma.snapshot.findFirst({ where, orderBy: [{ at: "desc" }, { id: "desc" }] });
  return row && snapshotOfRow(row);
}

/** Oldest first. */
export const momentsOf = ({ prisma }: Db, runId: string): Promise<Moment[]> =>
  prisma.snapshot.findMany({
    where: { runId },
    orderBy: [{ at: "asc" }, { id: "asc" }],
    select: { id: true, at: true, commit: true, digest: true, broken: true },
  });
