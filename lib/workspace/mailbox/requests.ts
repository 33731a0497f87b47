import type { Files } from "../../formats/files";
import { hashText } from "../../formats/hash";
import { answerTo, latestRound, type Request, requestSchema } from "../../formats/request/request";
import type { MailboxVerdict } from "../../model/verdict";
import { MAILBOX, REQUESTS_FOLDER } from "./layout";
import { parseRecord, readRecords, recordFile } from "./records";

export const requestFile = (id: string): string => recordFile(REQUESTS_FOLDER, id);

/** The project's requests, oldest first. */
export const readRequests = (files: Files): Request[] => readRecords(files, REQUESTS_FOLDER, requestSchema);

export const readRequest = (files: Files, id: string): Request | null =>
  parseRecord(files.read(requestFile(id))?.text, requestSchema);

/** The answer to the request's latest round, among the project's verdicts. */
export function answerOf(request: Request, verdicts: readonly MailboxVerdict[]): MailboxVerdict | undefined {
  const own = verdicts.filter(({ runPath }) => runPath === requestFile(request.id));
  return answerTo(latestRound(request), own);
}

/** Where the mailbox keeps a document from outside the project. The prefix keeps a STATE.md from being taken for a run. */
export const documentCopyFile = (place: string, name: string): string =>
  `${MAILBOX}/documents/${hashText(place).slice(0, 10)}-${name}`;
