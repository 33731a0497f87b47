import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Switch } from "@/components/ui/inputs";
import { Kbd } from "@/components/ui/kbd";
import { SINGLE_KEYS_OFF } from "@/components/ui/use-shortcuts";
import { useStored, writeStored } from "@/components/ui/use-stored";
import { DESTINATIONS } from "./destinations";

const GROUPS: Record<string, [meaning: string, ...keys: string[]][]> = {
  Review: [
    ["Start to approve", "A"],
    ["Start to revise", "R"],
    ["Start to reject", "X"],
    ["Send the answer", "Mod", "Enter"],
    ["Back, keeping the draft", "Esc"],
    ["Undo, within five seconds", "Z"],
    ["Comment on the selection", "C"],
    ["What changed", "D"],
    ["Previous or next document", "[", "]"],
    ["Snooze or dismiss", "S"],
  ],
  "Go to": DESTINATIONS.map(({ label, key }) => [label, "G", key.toUpperCase()]),
  Everywhere: [
    ["Search", "Mod", "K"],
    ["Next or previous item", "J", "K"],
    ["This list", "?"],
  ],
};

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const off = useStored<boolean>(SINGLE_KEYS_OFF) === true;
  const footer = (
    <Switch label="Single-key shortcuts" checked={!off} onChange={(on) => writeStored(SINGLE_KEYS_OFF, !on)} />
  );
  return (
    <Dialog title="Keyboard shortcuts" description="No single key writes a file." footer={footer} onClose={onClose}>
      <div className="grid gap-x-10 gap-y-4 sm:grid-cols-2">
        {Object.entries(GROUPS).map(([title, shortcuts]) => (
          <section key={title}>
            <h3 className="mb-1 font-medium text-faint text-xs">{title}</h3>
            <dl>
              {shortcuts.map(([meaning, ...keys]) => (
                <div key={meaning} className="flex h-6.5 items-center justify-between">
                  <dt>{meaning}</dt>
                  <dd className="flex gap-1 text-muted">
                    {keys.map((key) => (
                      <Kbd key={key}>{key}</Kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
