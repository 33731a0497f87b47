import { AlarmClock, Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApiMutation } from "@/components/api/use-api-mutation";
import { useReadOnly } from "@/components/api/use-session";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { RelativeTime } from "@/components/ui/relative-time";
import { Refusal } from "@/components/ui/states";
import { useShortcuts } from "@/components/ui/use-shortcuts";
import { exactTime } from "@/components/ui/wording";
import type { InboxGate } from "@/lib/model/api/gates";

const MORNING_HOUR = 9;

const inHours = (hours: number): string => new Date(Date.now() + hours * 3_600_000).toISOString();

function morningIn(days: number): string {
  const today = new Date();
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() + days, MORNING_HOUR).toISOString();
}

const SPANS: { label: string; until: () => string | null }[] = [
  { label: "For an hour", until: () => inHours(1) },
  { label: "Until tomorrow", until: () => morningIn(1) },
  { label: "For a week", until: () => morningIn(7) },
  { label: "Dismiss", until: () => null },
];

type Props = { gate: InboxGate; onSnoozed: () => void };

function SnoozeDialog({ gate, onSnoozed, onClose }: Props & { onClose: () => void }): ReactNode {
  const snooze = useApiMutation("PUT /gates/{id}/snooze");
  const spans = SPANS.map(({ label, until }, index) => {
    const body = { until: until() };
    const choose = (): void => snooze.mutate({ params: { id: gate.id }, body }, { onSuccess: onSnoozed });
    return { label, key: String(index + 1), until: body.until, choose };
  });
  useShortcuts(Object.fromEntries(spans.map(({ key, choose }) => [key, choose])), { inDialog: true });
  return (
    <Dialog
      title="Snooze"
      description="Nothing is written to the project, and the agent goes on waiting."
      onClose={onClose}
    >
      <div className="-mx-2 flex flex-col">
        {spans.map(({ label, key, until, choose }) => (
          <button
            key={key}
            type="button"
            disabled={snooze.isPending}
            onClick={choose}
            className="flex h-9 items-center gap-3 rounded-md px-2 text-faint hover:bg-hover pointer-coarse:h-12"
          >
            <span className="flex-1 text-left font-medium text-ink">{label}</span>
            {until ? exactTime(until) : "Until you bring it back"}
            <Kbd hint>{key}</Kbd>
          </button>
        ))}
      </div>
      <Refusal error={snooze.error} />
    </Dialog>
  );
}

export function Snooze({ gate, onSnoozed }: Props): ReactNode {
  const [choosing, setChoosing] = useState(false);
  const wake = useApiMutation("DELETE /gates/{id}/snooze");
  const allowed = useReadOnly() === null;
  useShortcuts({ s: allowed && !gate.snoozed && (() => setChoosing(true)) });
  if (!allowed) return null;
  return (
    <div className="ml-auto flex shrink-0 items-center gap-2 text-faint text-xs">
      {wake.error && <span role="alert">{wake.error.message}</span>}
      {gate.snoozed?.until && (
        <span>
          Returns <RelativeTime at={gate.snoozed.until} />
        </span>
      )}
      {gate.snoozed ? (
        <Button size="sm" icon={Inbox} busy={wake.isPending} onClick={() => wake.mutate({ params: { id: gate.id } })}>
          Bring back
        </Button>
      ) : (
        <Button size="sm" variant="ghost" icon={AlarmClock} onClick={() => setChoosing(true)}>
          Snooze
        </Button>
      )}
      {choosing && <SnoozeDialog gate={gate} onSnoozed={onSnoozed} onClose={() => setChoosing(false)} />}
    </div>
  );
}
