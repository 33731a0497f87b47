import { hashValue } from "../formats/hash";
import { type Folder, type FolderKind, folderSchema, type Preferences, preferencesSchema } from "../model/api/settings";
import { Failure } from "../model/failure";
import { insertRows } from "./bulk";
import type { Db } from "./db";

export async function listFolders({ prisma }: Db, machineId: string): Promise<Folder[]> {
  const rows = await prisma.folder.findMany({ where: { machineId }, orderBy: { path: "asc" } });
  return rows.map((row) => folderSchema.parse(row));
}

export async function addFolder(db: Db, machineId: string, path: string, kind: FolderKind): Promise<Folder> {
  const folder = { id: hashValue([machineId, path, kind]).slice(0, 16), path, kind };
  const [known] = await db.prisma.folder.findMany({ where: { machineId, path, kind } });
  if (!known) await insertRows(db, "Folder", [{ ...folder, machineId }]);
  return { ...folder, id: known?.id ?? folder.id };
}

export async function removeFolder({ prisma }: Db, machineId: string, id: string): Promise<void> {
  const { count } = await prisma.folder.deleteMany({ where: { id, machineId } });
  if (count === 0) throw new Failure("not-found", "This machine has no folder with this id.");
}

export async function readPreferences({ prisma }: Db): Promise<Preferences> {
  const row = await prisma.setting.findUnique({ where: { name: "preferences" } });
  return preferencesSchema.parse(JSON.parse(row?.value ?? "{}"));
}

export async function savePreferences(db: Db, preferences: Preferences): Promise<void> {
  await insertRows(db, "Setting", [{ name: "preferences", value: JSON.stringify(preferences) }], "name");
}
