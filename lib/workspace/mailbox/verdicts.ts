import { z } from "zod";
import type { Files } from "../../formats/files";
import { type MailboxVerdict, mailboxVerdictSchema } from "../../model/verdict";
import { VERDICTS_FOLDER } from "./layout";

const verdictFileSchema = mailboxVerdictSchema.extend({ version: z.literal(1) });

/** The project's verdicts, oldest first. */
export function readVerdicts(files: Files): MailboxVerdict[] {
  const verdicts = files.list(VERDICTS_FOLDER).flatMap(({ name }) => {
    try {
      return [verdictFileSchema.parse(JSON.parse(files.read(`${VERDICTS_FOLDER}/${name}`)?.text ?? ""))];
    } catch {
      return [];
    }
  });
  return verdicts.sort((a, b) => a.at.localeCompare(b.at));
}
