import { samples as humanInLoopSamples } from "./human-in-loop/samples";
import type { Samples } from "./sample";

/** Each format's sample projects, by the format's name. */
export const SAMPLES: Record<string, Samples> = {
  "human-in-loop": humanInLoopSamples,
};
