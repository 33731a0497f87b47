import { addAbortSignal } from "node:stream";
import { text } from "node:stream/consumers";
import { answerHook } from "../agent/hook";
import { messageOf } from "../model/failure";

/** Half the time that `connect` gives the hook: an agent throws away the output of one that it had to stop. */
const DEADLINE_MS = 5000;

/** Always exits 0, since other codes would block the prompt or show as an error in the agent. */
export async function hook(): Promise<void> {
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  let printed = "";
  try {
    const payload: unknown = JSON.parse(await text(addAbortSignal(deadline, process.stdin)));
    const output = await answerHook(payload, process.cwd(), deadline);
    if (output) printed = `${JSON.stringify(output)}\n`;
  } catch (error) {
    console.error(`missiondeck hook: nothing was delivered: ${messageOf(error)}`);
  }
  // A claim that is still waiting for the mailbox's lock must not go through once the output is fixed.
  process.stdout.write(printed, () => process.exit(0));
}
