import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { hasStatus } from "@/components/api/client";
import { useReadOnly } from "@/components/api/use-session";
import { Pending } from "@/components/ui/states";
import type { Review } from "@/lib/model/api/gates";
import type { Choice } from "@/lib/model/gate";
import { AnswerPanel } from "./answer-panel";
import { Commentable } from "./commentable";
import { type Comment, type Draft, editDraft, feedbackOf, type Seen, seenOf, useDraft, useDraftedOn } from "./draft";
import { GateContext } from "./gate-context";
import { GateHeader } from "./gate-header";
import { ClosedGate } from "./outcomes";
import { hold } from "./outgoing";
import { reviewQuery } from "./place";
import { Question } from "./question";
import { ReviewDocuments } from "./review-documents";
import { ChangedMeanwhile } from "./shown-changes";

type OpenProps = { review: Review; settled: boolean; onDone: () => void };

function OpenGate({ review, settled, onDone }: OpenProps): ReactNode {
  const { gate } = review;
  const client = useQueryClient();
  const readOnly = useReadOnly() !== null;
  const draft = useDraft(gate.id);
  const current = seenOf(review);

  // An answer is about the version that was read. A newer one must be acknowledged before anything is sent.
  const [opened, setOpened] = useState<Seen | null>(null);
  const draftedOn = useDraftedOn(gate.id);
  if (!opened && settled) setOpened(current);
  const seen = draftedOn ?? opened ?? current;
  const outdated = seen.fingerprint !== current.fingerprint;
  const acknowledge = (): void => {
    setOpened(current);
    editDraft(gate.id, current, {});
  };

  const edit = (change: Partial<Draft>): void => editDraft(gate.id, seen, change);
  const [newComment, setNewComment] = useState<string>();
  const addComment = (comment: Comment): void => {
    const verdict = draft.verdict ?? (gate.verdicts.includes("revise") ? "revise" : null);
    setNewComment(comment.id);
    edit({ verdict, comments: [...draft.comments, comment] });
  };
  const send = ({ verdict, label }: Choice): void => {
    const body = { verdict, feedback: feedbackOf(draft) || null, fingerprint: seen.fingerprint };
    hold(client, { gateId: gate.id, gateTitle: gate.title, label, body });
    onDone();
  };

  return (
    <article aria-label={gate.title} className="flex flex-1 flex-col wide:flex-row">
      <div className="mx-auto flex w-full min-w-0 max-w-4xl flex-1 flex-col gap-3 px-4 pt-1 pb-8 lg:px-7 lg:pt-5">
        <GateHeader review={review} onSnoozed={onDone} />
        {outdated && <ChangedMeanwhile before={seen} after={current} onAcknowledge={acknowledge} />}
        <Commentable comments={draft.comments} onComment={readOnly ? undefined : addComment}>
          <Question gate={gate} />
          <ReviewDocuments review={review} />
        </Commentable>
      </div>
      <div className="contents wide:sticky wide:top-(--banners) wide:flex wide:h-[calc(100dvh-var(--banners))] wide:w-78 wide:shrink-0 wide:flex-col wide:overflow-y-auto wide:border-l wide:bg-surface">
        <AnswerPanel
          gate={gate}
          draft={draft}
          newComment={newComment}
          outdated={outdated}
          onEdit={edit}
          onSend={send}
        />
        <GateContext review={review} />
      </div>
    </article>
  );
}

type Props = { gateId: string; onDone: () => void; onNext?: () => void };

export function GateReview({ gateId, onDone, onNext }: Props): ReactNode {
  const query = useQuery(reviewQuery(gateId));
  if (hasStatus(query.error, 404)) return <ClosedGate gateId={gateId} onNext={onNext} />;
  if (!query.data) return <Pending query={query} />;
  return <OpenGate review={query.data} settled={!query.isFetching} onDone={onDone} />;
}
