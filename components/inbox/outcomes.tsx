import { useQuery } from "@tanstack/react-query";
import { ArrowRight, CheckCheck, CircleSlash } from "lucide-react";
import type { ReactNode } from "react";
import { apiQuery } from "@/components/api/queries";
import { useSession } from "@/components/api/use-session";
import { Button, ButtonLink } from "@/components/ui/button";
import { CopyLine } from "@/components/ui/copy-button";
import { EmptyState, Pending } from "@/components/ui/states";
import { VerdictEntry } from "@/components/verdicts/verdict-entry";
import type { Verdict } from "@/lib/model/verdict";
import { discardDraft, feedbackOf, useDraft } from "./draft";
import { answeredQuery, type View } from "./place";

const EMPTY: Record<View, { title: string; text: string }> = {
  inbox: { title: "No agent is waiting for you", text: "A question appears here as soon as an agent stops for one." },
  snoozed: { title: "Nothing is snoozed", text: "Questions that you snooze or dismiss are kept here." },
  dormant: { title: "No dormant questions", text: "Questions of runs that have long been still are kept here." },
};

export function EmptyQueue({ view }: { view: View }): ReactNode {
  if (useSession()?.activity.importing) {
    return <EmptyState title="Reading your projects">Questions appear here as they are found.</EmptyState>;
  }
  return (
    <EmptyState icon={CheckCheck} tone="success" title={EMPTY[view].title}>
      {EMPTY[view].text}
    </EmptyState>
  );
}

type Next = { onNext?: () => void };

function Pane({ onNext, children }: Next & { children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto flex w-full max-w-2xl flex-col gap-3 p-4 lg:pt-12">
      {children}
      <div className="self-center">
        {onNext ? (
          <Button variant="primary" size="lg" icon={ArrowRight} onClick={onNext}>
            Next question
          </Button>
        ) : (
          <ButtonLink href="/" variant="ghost" icon={ArrowRight}>
            Back to the overview
          </ButtonLink>
        )}
      </div>
    </div>
  );
}

function Trail({ title, verdict }: { title: string; verdict: Verdict | undefined }): ReactNode {
  if (!verdict) return null;
  return (
    <section aria-label={title}>
      <h2 className="mb-2 font-semibold text-base">{title}</h2>
      <div className="card">
        <VerdictEntry key={verdict.id} verdict={verdict} withRun initiallyOpen />
      </div>
    </section>
  );
}

export function QueueCleared({ view }: { view: View }): ReactNode {
  const latest = useQuery(answeredQuery).data?.items[0];
  return (
    <Pane>
      <EmptyQueue view={view} />
      <Trail title="Latest answer" verdict={latest} />
    </Pane>
  );
}

export function AnsweredVerdict({ verdictId, onNext }: Next & { verdictId: string }): ReactNode {
  const query = useQuery(apiQuery("GET /verdicts/{id}", { params: { id: verdictId } }));
  return (
    <Pane onNext={onNext}>
      {query.data ? <Trail title="Answer" verdict={query.data} /> : <Pending query={query} />}
    </Pane>
  );
}

/** For a link to a gate that was since answered, and for one that closes while it is being read. */
export function ClosedGate({ gateId, onNext }: Next & { gateId: string }): ReactNode {
  const verdict = useQuery(apiQuery("GET /verdicts", { query: { gate: gateId, limit: 1 } })).data?.items[0];
  const unsent = feedbackOf(useDraft(gateId));
  return (
    <Pane onNext={onNext}>
      <EmptyState icon={CircleSlash} title="This question is no longer open">
        {verdict ? `${verdict.by} answered it.` : "It was answered elsewhere, or the agent has moved on."}
      </EmptyState>
      <Trail title="Answer" verdict={verdict} />
      {unsent && unsent !== verdict?.feedback && (
        <section aria-label="Your draft">
          <div className="mb-2 flex items-center justify-between gap-3">
            <h2 className="font-semibold text-base">Your draft, which was not sent</h2>
            <Button size="sm" variant="ghost" onClick={() => discardDraft(gateId)}>
              Discard
            </Button>
          </div>
          <CopyLine text={unsent} label="Copy the draft" />
        </section>
      )}
    </Pane>
  );
}
