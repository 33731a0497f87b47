import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useConnection } from "@/components/api/live-updates";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/inputs";
import { Kbd } from "@/components/ui/kbd";
import { Notice } from "@/components/ui/states";
import { IconLabel } from "@/components/ui/status";
import { useShortcuts } from "@/components/ui/use-shortcuts";
import { VERDICT_LOOKS } from "@/components/verdicts/looks";
import type { InboxGate } from "@/lib/model/api/gates";
import type { Choice } from "@/lib/model/gate";
import { MAX_FEEDBACK_CHARACTERS } from "@/lib/model/limits";
import { CHOICE_LOOKS, needsFeedback, onSingleClick } from "./choice-looks";
import { type Draft, feedbackOf } from "./draft";
import { EditPreview, useRefusal } from "./edit-preview";

type Props = {
  gate: InboxGate;
  choice: Choice;
  draft: Draft;
  outdated: boolean;
  /** The field takes the focus each time this rises. */
  focusRequests: number;
  onText: (text: string) => void;
  onCancel: () => void;
  onSend: () => void;
  children: ReactNode;
};

/** Why the answer cannot be sent as things stand; null when it can. */
function useObstacle({ gate, choice, draft, outdated }: Props): ReactNode {
  const refusal = useRefusal(gate, choice.verdict);
  const connection = useConnection();
  const excess = feedbackOf(draft).length - MAX_FEEDBACK_CHARACTERS;
  if (connection === "lost") return "Missiondeck cannot be reached. Your draft is kept until it can.";
  if (excess > 0) return `The feedback is ${excess.toLocaleString("en")} characters too long.`;
  if (!outdated) return refusal;
  return (
    <>
      The agent changed this meanwhile.{" "}
      <button
        type="button"
        className="link"
        onClick={() => document.getElementById("changed-meanwhile")?.querySelector("button")?.focus()}
      >
        See the changes
      </button>{" "}
      before you send.
    </>
  );
}

/** The step before sending: what the answer does, what goes with it, and where it is written. */
export function Composer(props: Props): ReactNode {
  const { gate, choice, draft, focusRequests, onText, onCancel, onSend, children } = props;
  const look = CHOICE_LOOKS[choice.verdict];
  const feedback = feedbackOf(draft);
  const obstacle = useObstacle(props);
  const lacking = needsFeedback(choice.verdict) && !feedback;
  const [tried, setTried] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (focusRequests === 0) return;
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, [focusRequests]);

  const send = (): void => {
    setTried(true);
    if (lacking) field.current?.focus();
    else if (!obstacle) onSend();
  };
  useShortcuts({ "mod+enter": send, escape: onCancel });

  return (
    <>
      <div>
        <h3 className="text-base">
          <IconLabel look={{ ...VERDICT_LOOKS[choice.verdict], label: choice.label }} />
        </h3>
        <p className={choice.verdict === "reject" ? "font-medium" : "text-muted"}>{choice.effect}</p>
      </div>
      {!gate.waiting && (
        <Notice tone="warning">
          The agent has not stopped for this. Your answer changes its files while it may be working, and interrupts that
          work when it next reads them.
        </Notice>
      )}
      {children}
      <Textarea
        ref={field}
        aria-label={look.field}
        aria-invalid={tried && lacking}
        placeholder={draft.comments.length > 0 ? "Anything else? (optional)" : look.prompt}
        className="field-sizing-content max-h-64 min-h-16 shrink-0 aria-invalid:outline-danger wide:min-h-28"
        value={draft.text}
        onChange={({ target }) => onText(target.value)}
      />
      {tried && lacking && (
        <p role="alert" className="text-danger">
          Tell the agent why: this answer needs a few words.
        </p>
      )}
      {obstacle ? (
        <Notice tone="danger">{obstacle}</Notice>
      ) : (
        <EditPreview gate={gate} choice={choice} feedback={feedback} />
      )}
      <div className="flex justify-end gap-2">
        <Button size="lg" variant="ghost" onClick={onSingleClick(onCancel)}>
          Back
        </Button>
        <Button
          size="lg"
          variant={look.send}
          disabled={Boolean(obstacle)}
          className="min-w-0 flex-1 md:max-wide:flex-none"
          onClick={onSingleClick(send)}
        >
          <span className="truncate">Send: {choice.label}</span>
          <Kbd hint>Mod ↵</Kbd>
        </Button>
      </div>
    </>
  );
}
