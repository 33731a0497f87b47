import { api } from "@/components/api/client";
import type { Write } from "./write-dialog";

export const actionWrite =
  (id: string, name: string, inputOf: (form: FormData) => Record<string, unknown>): Write["send"] =>
  (form, dryRun) =>
    api("POST /runs/{id}/actions/{name}", { params: { id, name }, body: { input: inputOf(form), dryRun } });

export const restoreWrite = (id: string, file: string): Write => ({
  title: "Restore the last good version",
  description: `Replaces ${file}. What was written to it since it last read well is removed.`,
  send: async (_, dryRun) => ({
    ...(await api("POST /runs/{id}/restore", { params: { id }, body: { file, dryRun } })),
    message: `${file} is restored.`,
  }),
});
