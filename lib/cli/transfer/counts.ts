import { counted } from "../../insight/health/wording";
import type { Counts } from "../../store/transfer/records";

const NOUNS = { Project: "project", Run: "run", Event: "event", Snapshot: "snapshot", Verdict: "verdict" } as const;

export const describeCounts = (counts: Counts): string =>
  new Intl.ListFormat("en-GB").format(
    Object.entries(NOUNS).map(([table, noun]) => counted(counts[table as keyof Counts] ?? 0, noun)),
  );
