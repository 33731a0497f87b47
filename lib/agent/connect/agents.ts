export type Agent = {
  name: string;
  label: string;
  /** Relative to the project, as is `serverFile`. */
  hooksFile: string;
  /** Its names for the start of a conversation, a new prompt and the end of a turn. */
  events: { start: string; prompt: string; stop: string };
  /** Ten seconds, in the agent's own unit. */
  hookTimeout: number;
  /** Where its MCP servers are listed. */
  serverFile: string;
  /** Its own command for adding an MCP server to settings that are not shared. */
  addServer: string;
  /** What the user has to do before the new settings count. */
  takesEffect: string;
};

const COMMON_EVENTS = { start: "SessionStart", prompt: "UserPromptSubmit", stop: "Stop" };

export const AGENTS: readonly Agent[] = [
  {
    name: "claude",
    label: "Claude Code",
    hooksFile: ".claude/settings.local.json",
    events: COMMON_EVENTS,
    hookTimeout: 10,
    serverFile: ".mcp.json",
    addServer: "claude mcp add --scope local missiondeck --",
    takesEffect: "Start a new session, and accept the MCP server when asked.",
  },
  {
    name: "codex",
    label: "Codex",
    hooksFile: ".codex/hooks.json",
    events: COMMON_EVENTS,
    hookTimeout: 10,
    serverFile: ".codex/config.toml",
    addServer: "codex mcp add missiondeck --",
    takesEffect: "Start a new session and trust the project. Some versions also need hooks turned on under [features].",
  },
  {
    name: "gemini",
    label: "Gemini CLI",
    hooksFile: ".gemini/settings.json",
    events: { start: "SessionStart", prompt: "BeforeAgent", stop: "AfterAgent" },
    hookTimeout: 10_000,
    serverFile: ".gemini/settings.json",
    addServer: "gemini mcp add --scope user missiondeck",
    takesEffect: "Start a new session and trust the folder.",
  },
];

/** Whether a command, or settings that hold one, runs `missiondeck hook`, wherever the program is installed. */
export const isOurHook = (text: string): boolean => /missiondeck(-agent)?(\.m?js)?[\\"']* hook\b/.test(text);
