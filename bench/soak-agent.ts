// The soak's agent: reads a JSON file, counts up one field and writes it back, taking no lock, until it is told to stop.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export type AgentReport = { edits: number; lost: number };

const [file = "", style, pauseMs] = process.argv.slice(2);
const report: AgentReport = { edits: 0, lost: 0 };
let stopped = false;
process.once("message", () => {
  stopped = true;
});
process.once("disconnect", () => process.exit());
process.send?.("ready");

for (;;) {
  const state = JSON.parse(readFileSync(file, "utf8"));
  report.lost += report.edits - state.agent_edits;
  if (stopped) break;
  const text = `${JSON.stringify({ ...state, agent_edits: ++report.edits }, null, 2)}\n`;
  if (style === "in place") writeFileSync(file, text);
  else {
    writeFileSync(`${file}.tmp.${process.pid}`, text);
    renameSync(`${file}.tmp.${process.pid}`, file);
  }
  await sleep(2 * Number(pauseMs) * Math.random());
}
process.send?.(report, () => process.disconnect());
