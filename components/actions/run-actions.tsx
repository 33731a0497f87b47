import { ChevronRight, Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { OfferedAction } from "@/lib/model/action";
import type { RunDetail } from "@/lib/model/api/runs";
import { ActionDialog } from "./action-dialog";
import { personActions } from "./offers";
import { useLock } from "./use-lock";

const MOST_BUTTONS = 3;

/** The first actions as buttons, and all of them in a list. */
export function RunActions({ run }: { run: RunDetail }): ReactNode {
  // The action itself is kept, not its name: once applied, the run may no longer offer it.
  const [open, setOpen] = useState<OfferedAction | "list" | null>(null);
  const lock = useLock(run);
  const locked = { disabled: lock !== null, title: lock ?? undefined };
  const actions = personActions(run);
  const many = actions.length > MOST_BUTTONS;
  const close = () => setOpen(null);
  return (
    <>
      {actions.slice(0, many ? MOST_BUTTONS - 1 : MOST_BUTTONS).map((action) => (
        <Button
          key={action.name}
          {...locked}
          title={lock ?? action.description}
          className={many ? "max-sm:hidden" : undefined}
          onClick={() => setOpen(action)}
        >
          {action.title}
        </Button>
      ))}
      {many && (
        <Button {...locked} icon={Ellipsis} onClick={() => setOpen("list")}>
          All actions
        </Button>
      )}
      {open === "list" && (
        <Dialog title="Actions" description="Each shows its exact edit before anything is written." onClose={close}>
          <ul className="-mx-2">
            {actions.map((action) => (
              <li key={action.name} className="relative flex items-center gap-3 rounded-md p-2 hover:bg-hover">
                <div className="min-w-0 flex-1">
                  <button type="button" className="row-link font-medium" onClick={() => setOpen(action)}>
                    {action.title}
                  </button>
                  <p className="text-muted text-xs">{action.description}</p>
                </div>
                <ChevronRight className="size-3.5 shrink-0 text-faint" />
              </li>
            ))}
          </ul>
        </Dialog>
      )}
      {open && open !== "list" && <ActionDialog run={run} action={open} onClose={close} />}
    </>
  );
}
