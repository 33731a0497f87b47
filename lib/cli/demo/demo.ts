import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../model/failure";
import { type ServeFlags, serveUntilStopped } from "../serve";
import { print } from "../terminal";
import { runAgent } from "./agent";
import { makeWorkspace } from "./workspace";

export async function demo(flags: ServeFlags): Promise<void> {
  const dataFolder = realpathSync(mkdtempSync(join(tmpdir(), "missiondeck-demo-")));
  const projects = join(dataFolder, "projects");
  process.on("exit", () => rmSync(dataFolder, { recursive: true, force: true, maxRetries: 3 }));
  // Git keeps whole seconds.
  await makeWorkspace(projects, new Date(new Date().setMilliseconds(0)));
  print("The demo's projects and store are temporary, and are removed when it stops.");
  const ending = new AbortController();
  runAgent(join(projects, "release-bot"), ending.signal).catch((error) => {
    console.error(`missiondeck: the demo's agent has stopped: ${messageOf(error)}`);
  });
  await serveUntilStopped([projects], { dataFolder }, flags, true).finally(() => ending.abort());
  process.exit();
}
