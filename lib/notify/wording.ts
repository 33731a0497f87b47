import { gateHref, runHref, verdictHref } from "../model/hrefs";
import type { Notice } from "../model/notice";

const LOOKS: Record<Notice["type"], { lead: string; action: string; path: (id: string) => string }> = {
  "gate.waiting": { lead: "Waiting for you", action: "Review", path: gateHref },
  "run.failed": { lead: "Failed", action: "Open the run", path: runHref },
  "verdict.lost": { lead: "Your answer did not hold", action: "See why", path: verdictHref },
  "channel.test": { lead: "Test", action: "Open Missiondeck", path: () => "/" },
};

const NAMED_IN_A_DIGEST = 10;

/** One line of at most `length` UTF-16 units, each of which is at most three bytes of UTF-8. */
export function oneLine(text: string, length: number): string {
  const line = text.replace(/[\s\p{Cc}\p{Bidi_Control}\p{Surrogate}]+/gu, " ").trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

export const linkTo = ({ type, id }: Notice, origin: string): string => origin + LOOKS[type].path(id);

/** A notice for a person. `heading` and `lines` hold imported text, under 600 units together. */
export type Worded = { heading: string; lines: string[]; action: string; link: string };

export function word(notice: Notice, origin: string): Worded {
  const { type, title, cause, run } = notice;
  const project = run && oneLine(run.project, 50) + (run.branch ? ` (${oneLine(run.branch, 40)})` : "");
  const place = run && run.title !== title ? `${project} · ${oneLine(run.title, 100)}` : project;
  return {
    heading: `${LOOKS[type].lead}: ${oneLine(title, 160)}`,
    lines: [place, oneLine(cause ?? "", 200)].flatMap((line) => line || []),
    action: LOOKS[type].action,
    link: linkTo(notice, origin),
  };
}

/** Many notices as one message: the first few by name, and how many more. */
export function digest(notices: readonly Notice[], origin: string): Omit<Worded, "lines"> & Digest {
  const more = notices.length - NAMED_IN_A_DIGEST;
  return {
    heading: `${notices.length} things need you`,
    named: notices.slice(0, NAMED_IN_A_DIGEST).map((notice) => word(notice, origin)),
    more: more > 0 ? `and ${more} more` : null,
    action: "Open Missiondeck",
    link: `${origin}/`,
  };
}

type Digest = { named: Worded[]; more: string | null };
