import { once } from "node:events";
import type { MailboxVerdict } from "../model/verdict";
import { diskFiles } from "../workspace/disk-files";
import { VERDICTS_FOLDER } from "../workspace/mailbox/layout";
import { recordFile } from "../workspace/mailbox/records";
import { readVerdicts } from "../workspace/mailbox/verdicts";
import { claim, deliveredOf, verdictText } from "./delivery";
import { mailboxFiles } from "./mailbox-files";

/** Below what every agent takes from a hook whole. It counts bytes, since Codex counts tokens. */
export const MAX_NEWS_BYTES = 6000;
const FRAME_BYTES = 400;

export type Conversation = {
  name: string;
  startedAt: number;
  /** Its turn is ending, and news would make it go on. */
  stopping: boolean;
};

/** The verdicts that are due to this conversation, as text, marked as delivered to it. Null when there are none. */
export async function takeNews(root: string, hearer: Conversation, deadline: AbortSignal): Promise<string | null> {
  const isDue = ({ state, deliveries }: MailboxVerdict): boolean =>
    state === "written" &&
    deliveries.every(({ to, at }) => !hearer.stopping && to !== hearer.name && Date.parse(at) >= hearer.startedAt);
  // Git and the formats are consulted only when there may be something to say.
  if (!readVerdicts(diskFiles({ root })).some(isDue)) return null;
  const candidates = readVerdicts(await mailboxFiles(root)).filter(isDue);
  const due = await (await import("./standing")).stillStanding(root, candidates);

  const expired = once(deadline, "abort").then(() => null);
  const told: string[] = [];
  let room = MAX_NEWS_BYTES - FRAME_BYTES;
  let left = due.length;
  for (const { verdict } of due) {
    const text = fitted(verdict);
    if (deadline.aborted || (told.length > 0 && Buffer.byteLength(text) > room)) break;
    const claimed = await Promise.race([claim(root, verdict.id, hearer.name, isDue).catch(() => null), expired]);
    if (claimed === null) break;
    left--;
    if (!claimed) continue;
    told.push(text);
    room -= Buffer.byteLength(text) + 2;
  }
  if (told.length === 0) return null;
  const more = left > 0 ? [`${left} more did not fit and will follow; all are in ${VERDICTS_FOLDER}/.`] : [];
  return ["A person has answered in Missiondeck, the dashboard for this project.", ...told, ...more].join("\n\n");
}

function fitted(verdict: MailboxVerdict): string {
  const text = verdictText(deliveredOf(verdict));
  const kept = new Uint8Array(MAX_NEWS_BYTES - 2 * FRAME_BYTES);
  const { read } = new TextEncoder().encodeInto(text, kept);
  if (read === text.length) return text;
  return `${text.slice(0, read)}\n[Cut short. The whole of it is in ${recordFile(VERDICTS_FOLDER, verdict.id)}.]`;
}
