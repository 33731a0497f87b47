import { realpathSync } from "node:fs";
import { connectAgent } from "../agent/connect/connect";
import { projectRootOf } from "../agent/project-root";
import { print } from "./terminal";

type Options = { remove?: boolean; dryRun?: boolean };

export async function connect(name: string, { remove = false, dryRun = false }: Options): Promise<void> {
  const root = projectRootOf(process.cwd());
  // Node by name, since its own path changes with each upgrade; the script by path, since it may not be on the PATH.
  const program = ["node", realpathSync(process.argv[1] ?? "")];
  const { agent, changes, leftOut } = await connectAgent(root, name, { program, remove, dryRun });
  const done = remove
    ? `Disconnected ${agent.label} in ${root}.`
    : `Changed ${agent.label}'s settings in ${root}. ${agent.takesEffect}`;
  const outcome = changes.length === 0 ? "Nothing to change." : dryRun ? "Dry run: nothing was written." : done;
  print([...changes.map(({ diff }) => diff), ...leftOut, outcome].join("\n"));
}
