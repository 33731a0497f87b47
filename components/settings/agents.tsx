import { useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { CappedList } from "@/components/ui/capped-list";
import { CopyLine } from "@/components/ui/copy-button";
import { Segments } from "@/components/ui/inputs";
import { Pending } from "@/components/ui/states";
import { Group, SettingRow } from "./parts";
import { connectionsQuery } from "./settings-queries";

const AGENTS = [
  { value: "claude", label: "Claude Code" },
  { value: "codex", label: "Codex" },
  { value: "gemini", label: "Gemini CLI" },
];

export function Agents(): ReactNode {
  const query = useQuery(connectionsQuery);
  const [agent, setAgent] = useState("claude");
  const projects = query.data?.items.toSorted((a, b) => b.agents.length - a.agents.length);
  return (
    <Group
      id="agents"
      title="Agents"
      description="A connected agent is handed your verdicts at its next prompt or stop. Any other finds them when it next reads its files."
    >
      {!projects && <Pending query={query} />}
      {projects && projects.length > 0 && (
        <CappedList cap={4}>
          {projects.map(({ projectId, name, agents }) => (
            <SettingRow key={projectId} title={name}>
              {agents.length === 0 && <span className="text-faint text-xs">Not connected</span>}
              {agents.map((connected) => (
                <Badge key={connected} tone="success" icon={Plug}>
                  {AGENTS.find(({ value }) => value === connected)?.label ?? connected}
                </Badge>
              ))}
            </SettingRow>
          ))}
        </CappedList>
      )}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-muted">To connect one, run this in the project's folder:</p>
        <Segments label="Agent" value={agent} options={AGENTS} onChange={setAgent} />
      </div>
      <CopyLine text={`missiondeck connect ${agent}`} />
    </Group>
  );
}
