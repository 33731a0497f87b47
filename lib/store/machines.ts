import type { Machine } from "../model/api/settings";
import { insertRows } from "./bulk";
import type { Db } from "./db";

export type ThisMachine = { id: string; name: string };

export const HEARTBEAT_MS = 10_000;

export async function touchMachine(db: Db, machine: ThisMachine): Promise<void> {
  await insertRows(db, "Machine", [{ ...machine, lastSeenAt: new Date().toISOString() }], "id");
}

export async function listMachines({ prisma }: Db, machineId: string): Promise<Machine[]> {
  const now = new Date();
  return (await prisma.machine.findMany({ orderBy: { name: "asc" } })).map((row) =>
    row.id === machineId
      ? { ...row, local: true, online: true, lastSeenAt: now.toISOString() }
      : { ...row, local: false, online: now.getTime() - Date.parse(row.lastSeenAt) < 3 * HEARTBEAT_MS },
  );
}
