import { hashValue } from "../formats/hash";
import { gateIdOf } from "../formats/ids";
import type { Run } from "../model/run";
import { isLive } from "../model/states";
import { type MailboxVerdict, type Verdict, verdictSchema } from "../model/verdict";
import type { Db } from "../store/db";
import { adoptVerdict, mirrorVerdict, type StoredVerdict, verdictsOfRun } from "../store/verdicts";

type Place = { run: Run; projectName: string };

/** Brings a run's stored verdicts in line with its mailbox, and gives those whose state changed. */
export async function mirrorVerdicts(
  db: Db,
  place: Place,
  mailbox: readonly MailboxVerdict[],
  now: Date,
): Promise<Verdict[]> {
  const stored = new Map((await verdictsOfRun(db, place.run.id)).map((verdict) => [verdict.id, verdict]));
  const moved: Verdict[] = [];
  for (const letter of mailbox) {
    const before = stored.get(letter.id) ?? (await adopt(db, place, letter, mailbox));
    if (!before) continue;
    const { state, label, branch, changes } = letter;
    const after: StoredVerdict = {
      ...{ ...before, state, label, branch, changes, cause: null },
      writtenAt: before.writtenAt ?? now.toISOString(),
      deliveredAt: letter.deliveries[0]?.at ?? before.deliveredAt,
      actedAt: before.actedAt ?? (state === "acted" ? lastChange(place.run, letter.at, now) : null),
      mailboxHash: hashValue(letter),
    };
    if (after.mailboxHash === before.mailboxHash) continue;
    await mirrorVerdict(db, after, letter);
    if (before.state !== state) moved.push(after);
  }
  return moved;
}

/** The agent acted no later than its files last changed, which may be long before this server looked. */
const lastChange = ({ updatedAt }: Run, givenAt: string, now: Date): string =>
  updatedAt && updatedAt > givenAt ? updatedAt : now.toISOString();

/** A verdict given through another store. Its documents were not kept here. */
async function adopt(
  db: Db,
  { run, projectName }: Place,
  letter: MailboxVerdict,
  mailbox: readonly MailboxVerdict[],
): Promise<StoredVerdict | null> {
  const earlier = mailbox.slice(0, mailbox.indexOf(letter));
  const asking = earlier.filter(({ gateKey, state }) => gateKey === letter.gateKey && isLive(state)).length;
  const known = verdictSchema.parse({
    ...{ ...letter, state: "recorded", runId: run.id, projectName, resumeCommand: run.resumeCommand },
    ...{ gateId: gateIdOf(run.id, letter.gateKey, asking), writtenAt: letter.at },
    ...{ askedAt: null, deliveredAt: null, actedAt: null, cause: null },
  });
  const verdict = { ...known, fingerprint: letter.fingerprint };
  return (await adoptVerdict(db, verdict, { title: letter.gateTitle, detail: "", documents: [] })) ? verdict : null;
}
