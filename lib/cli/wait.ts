import { constants } from "node:os";
import { verdictText } from "../agent/delivery";
import { waitFor } from "../agent/wait";
import { print, printJson } from "./terminal";

const EXIT_CODES = { approve: 0, revise: 10, reject: 11, pending: 12 };

export async function wait(target: string, { timeout, json }: { timeout?: number; json?: boolean }): Promise<void> {
  const stopping = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, () => {
      process.exitCode = 128 + constants.signals[name];
      stopping.abort();
    });
  }
  const outcome = await waitFor(process.cwd(), target, { by: "wait", seconds: timeout, signal: stopping.signal });
  if (stopping.signal.aborted && outcome.status === "pending") return;
  process.exitCode = EXIT_CODES[outcome.verdict ?? "pending"];
  if (json) printJson(outcome);
  else if (outcome.status === "answered") print([outcome, ...outcome.others].map(verdictText).join("\n\n"));
  else print(`No verdict within ${timeout} s. The question stays open, and silence is not approval.`);
}
