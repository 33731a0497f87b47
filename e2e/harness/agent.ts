import { execFile } from "node:child_process";
import { COMMAND, cleanEnv } from "./server";

/** Runs a command as an agent would, in its project and with no token. */
export function agentRuns(project: string, ...args: string[]): Promise<{ code: number | null; output: string }> {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [COMMAND, ...args],
      { cwd: project, env: cleanEnv() },
      (_, output, errors) => resolve({ code: child.exitCode, output: output + errors }),
    );
  });
}
