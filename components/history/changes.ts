import type { HistoryEvent } from "@/lib/model/api/history";

/** The events that one edit or commit made in one run. */
export type ChangeOfRun = { first: HistoryEvent; commit: string | undefined; events: HistoryEvent[] };

/** Files date their own entries to the minute, and a verdict is recorded just before the edit that carries it. */
const TOGETHER_MS = 60_000;

function belongs({ first, commit }: ChangeOfRun, event: HistoryEvent): boolean {
  const near = Math.abs(Date.parse(first.at) - Date.parse(event.at)) < TOGETHER_MS;
  return first.runId === event.runId && near && (!commit || !event.commit || commit === event.commit);
}

/** Keeps the order of each change's first event. Events of runs that changed at the same time may alternate. */
export function changesOf(events: readonly HistoryEvent[]): ChangeOfRun[] {
  const changes: ChangeOfRun[] = [];
  const latest = new Map<string, ChangeOfRun>();
  for (const event of events) {
    const change = latest.get(event.runId);
    if (change && belongs(change, event)) {
      change.events.push(event);
      change.commit ??= event.commit;
    } else {
      const started = { first: event, commit: event.commit, events: [event] };
      changes.push(started);
      latest.set(event.runId, started);
    }
  }
  return changes;
}
