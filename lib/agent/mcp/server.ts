import { McpServer } from "@modelcontextprotocol/server";
import { version } from "../../../package.json";
import { ACTION_TOOLS } from "./action-tools";
import { GATE_TOOLS } from "./gate-tools";
import { REPORT_TOOLS } from "./report-tools";
import { register, type Scope } from "./tool";

const INSTRUCTIONS =
  "Missiondeck is the dashboard in which a person follows this project's runs and answers their questions. " +
  "For an approval, call ask and then wait. Only a person gives verdicts. To take work up again, call brief with resume.";

export function mcpServer(scope: Scope): McpServer {
  const server = new McpServer({ name: "missiondeck", version }, { instructions: INSTRUCTIONS });
  for (const tool of [...REPORT_TOOLS, ...GATE_TOOLS, ...ACTION_TOOLS]) register(server, tool, scope);
  return server;
}
