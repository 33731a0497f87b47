import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { promisify } from "node:util";

const TIMEOUT_MS = 30_000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

// A repository's own configuration can name programs for git to run. Callers keep to commands that do not
// look at the working tree (no `status`, no `diff`), and these switch off the rest.
const SAFE_ARGUMENTS = [
  "--no-pager",
  "--no-optional-locks",
  "--literal-pathspecs",
  ...[
    "core.fsmonitor=",
    `core.hooksPath=${devNull}`,
    "log.showSignature=false",
    "log.follow=false",
    "safe.bareRepository=explicit",
    "protocol.allow=never",
  ].flatMap((setting) => ["-c", setting]),
];

const KEPT_VARIABLES = ["PATH", "HOME", "XDG_CONFIG_HOME", "USERPROFILE", "SystemRoot"];

const environment = (): NodeJS.ProcessEnv => ({
  NODE_ENV: process.env.NODE_ENV,
  ...Object.fromEntries(KEPT_VARIABLES.map((name) => [name, process.env[name]])),
  GIT_NO_LAZY_FETCH: "1",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
});

/** Runs git without a shell and gives its output. Rejects when git is missing, fails or passes a limit. */
export async function runGit(root: string, args: readonly string[], input = ""): Promise<Buffer> {
  const running = promisify(execFile)("git", [...SAFE_ARGUMENTS, ...args], {
    cwd: root,
    env: environment(),
    encoding: "buffer",
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  // A command that reads no input may have exited already; its exit code tells the outcome.
  running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout;
}
