import { execFile } from "node:child_process";
import { z } from "zod";
import { messageOf } from "../../model/failure";

const TIMEOUT_MS = 20_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const NO_LOGIN_EXIT_CODE = 4;

/** GitHub could not be asked, which is never the same as having nothing to tell. */
export class GhProblem extends Error {
  override readonly name = "GhProblem";
  constructor(
    readonly code: "gh-missing" | "gh-logged-out" | "gh-failed",
    message: string,
  ) {
    super(message);
  }
}

/** Runs `gh ARGS --json FIELDS` for a list of the schema's items, whose keys are the fields. */
export async function ghList<Item extends z.ZodObject>(args: readonly string[], item: Item): Promise<z.output<Item>[]> {
  const command = `gh ${args.slice(0, 2).join(" ")}`;
  const output = await runGh([...args, "--json", Object.keys(item.shape).join(",")], command);
  try {
    return z.array(item).parse(JSON.parse(output));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new GhProblem("gh-failed", `${command} printed something unexpected: ${cause.split("\n", 1)[0]}`);
  }
}

function runGh(args: readonly string[], command: string): Promise<string> {
  const quiet = { GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1", NO_COLOR: "1", CLICOLOR_FORCE: "0" };
  const options = { env: { ...process.env, ...quiet }, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((resolve, reject) => {
    execFile("gh", args, { ...options, windowsHide: true }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      if (error.code === "ENOENT")
        return reject(new GhProblem("gh-missing", "gh, GitHub's command, is not installed."));
      // An expired token passes gh's own login check and is then refused by GitHub.
      if (error.code === NO_LOGIN_EXIT_CODE || stderr.includes("HTTP 401")) {
        return reject(new GhProblem("gh-logged-out", "gh is not logged in. Run `gh auth login`."));
      }
      const cause = error.killed ? `no answer in ${TIMEOUT_MS / 1000} seconds` : stderr.trim().split("\n", 1)[0];
      reject(new GhProblem("gh-failed", `${command} failed: ${cause || `exit code ${error.code}`}`));
    });
  });
}
