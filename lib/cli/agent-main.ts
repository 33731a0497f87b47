import { Command } from "commander";
import { version } from "../../package.json";
import { addAgentCommands } from "./agent-commands";
import { runProgram } from "./run-program";

const program = new Command("missiondeck-agent")
  .description("Missiondeck's commands for agents, in one script that needs only Node and the project's files.")
  .version(version);

await runProgram(addAgentCommands(program));
