/** Something that a person should hear about, as it stood when it happened. */
export type Notice = {
  type: "gate.waiting" | "run.failed" | "verdict.lost" | "channel.test";
  at: string;
  /** The id of the gate, run, verdict or channel that it is about. */
  id: string;
  title: string;
  /** Why a run failed or a verdict did not hold. */
  cause: string | null;
  run: { id: string; title: string; project: string; branch: string | null } | null;
};
