import { join } from "node:path";
import { SAMPLES } from "../../formats/samples";
import { commitRevisions, writeRevisions } from "./repository";

/** Lays out every format's sample projects, each a repository with its past as commits. */
export async function makeWorkspace(folder: string, now: Date): Promise<void> {
  const samples = Object.values(SAMPLES).flatMap((samplesOf) => samplesOf(now));
  for (const sample of samples) writeRevisions(join(folder, sample.project), sample);
  // Without git the demo has everything but its history.
  await Promise.allSettled(samples.map((sample) => commitRevisions(join(folder, sample.project), sample)));
}
