import { z } from "zod";
import { diagnosticSchema, instantSchema } from "../source";
import { thresholdsSchema } from "../thresholds";
import { doneSchema, type Endpoints, pageOf, pageQuerySchema } from "./endpoint";

/** `watch`: searched for runs. `allow`: files that a state file names may be opened here, outside their project. */
export const folderKindSchema = z.enum(["watch", "allow"]);
export type FolderKind = z.infer<typeof folderKindSchema>;

export const folderSchema = z.object({ id: z.string(), path: z.string(), kind: folderKindSchema });
export type Folder = z.infer<typeof folderSchema>;

export const preferencesSchema = z.object({
  /** Whether health checks may ask GitHub, through `gh`. */
  github: z.boolean().default(false),
  thresholds: thresholdsSchema.prefault({}),
});
export type Preferences = z.infer<typeof preferencesSchema>;

export const watcherStateSchema = z.object({
  mode: z.enum(["events", "polling"]),
  /** Why it polls. */
  reason: z.string().nullable(),
  watchedFolders: z.number(),
  lastSweepAt: instantSchema.nullable(),
});
export type WatcherState = z.infer<typeof watcherStateSchema>;

export const machineSchema = z.object({
  id: z.string(),
  name: z.string(),
  local: z.boolean(),
  online: z.boolean(),
  lastSeenAt: instantSchema,
});
export type Machine = z.infer<typeof machineSchema>;

export const settingsSchema = z.object({
  folders: z.array(folderSchema),
  /** What the search for runs could not read. */
  diagnostics: z.array(diagnosticSchema),
  preferences: preferencesSchema,
  watcher: watcherStateSchema,
  machines: z.array(machineSchema),
  store: z.object({ kind: z.enum(["sqlite", "postgresql"]), location: z.string() }),
  publicUrl: z.string().nullable(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  readOnly: z.boolean(),
  createdAt: instantSchema,
});
export type Token = z.infer<typeof tokenSchema>;

export const settingsEndpoints = {
  "GET /settings": { summary: "Folders, machines, the watcher and preferences", response: settingsSchema },
  "PUT /preferences": {
    summary: "Replace the preferences",
    body: preferencesSchema,
    response: preferencesSchema,
    access: "owner",
  },
  "POST /folders": {
    summary: "Add a folder on the answering machine",
    body: z.object({ path: z.string().trim().min(1), kind: folderKindSchema.default("watch") }),
    response: folderSchema,
    status: 201,
    access: "owner",
  },
  "DELETE /folders/{id}": {
    summary: "Stop using a folder. Its history stays in the store",
    response: doneSchema,
    access: "owner",
  },
  "GET /connections": {
    summary: "Which agents have Missiondeck's hooks, in each project of this machine with an unfinished run",
    query: pageQuerySchema,
    response: pageOf(
      z.object({ projectId: z.string(), name: z.string(), root: z.string(), agents: z.array(z.string()) }),
    ),
  },
  "GET /tokens": {
    summary: "List named tokens",
    query: pageQuerySchema,
    response: pageOf(tokenSchema),
    access: "owner",
  },
  "POST /tokens": {
    summary: "Make a named token. Its secret is shown this once",
    body: z.object({ name: z.string().trim().min(1).max(80), readOnly: z.boolean().default(false) }),
    response: tokenSchema.extend({ secret: z.string(), url: z.string() }),
    status: 201,
    access: "owner",
  },
  "DELETE /tokens/{id}": { summary: "Revoke a token", response: doneSchema, access: "owner" },
  "POST /sign-in-links": {
    summary: "A link that signs one device in, once, within five minutes",
    response: z.object({ url: z.string(), expiresAt: instantSchema }),
    status: 201,
    access: "owner",
  },
} satisfies Endpoints;
