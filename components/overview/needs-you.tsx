import { ArrowRight, CheckCheck, GitBranch, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "@/components/api/use-session";
import { GatePlace } from "@/components/inbox/gate-place";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { IconLabel, Status } from "@/components/ui/status";
import { plural } from "@/components/ui/wording";
import { ApplyAgain } from "@/components/verdicts/apply-again";
import { lossOf, stageLook } from "@/components/verdicts/looks";
import type { InboxGate } from "@/lib/model/api/gates";
import type { Overview } from "@/lib/model/api/overview";
import { gateHref, verdictHref } from "@/lib/model/hrefs";
import type { Verdict } from "@/lib/model/verdict";
import { RestLink, Row } from "./row";

const MOST_GATES = 6;

function LostVerdict({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <li className="flex flex-wrap items-start gap-x-2.5 gap-y-2 bg-danger-soft px-3.5 py-2.5">
      <IconLabel look={stageLook(verdict)} iconOnly className="h-5" />
      <div className="min-w-0 flex-1 basis-64">
        <Link href={verdictHref(verdict.id)} className="line-clamp-2 font-medium hover:underline">
          {verdict.label}: {verdict.gateTitle}
        </Link>
        <p className="text-muted text-xs leading-4.5">
          {verdict.projectName} · {lossOf(verdict)}
        </p>
      </div>
      <div className="max-w-full self-center pl-6 sm:max-w-xs">
        <ApplyAgain verdictId={verdict.id} dismissible />
      </div>
    </li>
  );
}

function WaitingGate({ gate }: { gate: InboxGate }): ReactNode {
  const line = <GatePlace gate={gate} />;
  return (
    <Row href={gateHref(gate.id)} mark={<Status status="waiting" iconOnly />} title={gate.title} line={line}>
      {gate.alsoIn.length > 0 && (
        <Badge icon={GitBranch} className="self-center max-sm:hidden">
          {gate.alsoIn.length + 1} worktrees
        </Badge>
      )}
      <RelativeTime at={gate.waitingSince} elapsed className="self-center font-medium text-warning text-xs" />
    </Row>
  );
}

function AllClear(): ReactNode {
  const importing = Boolean(useSession()?.activity.importing);
  return (
    <p className="flex items-center gap-2.5 px-3.5 py-4 text-muted">
      {importing ? (
        <LoaderCircle className="size-3.5 shrink-0 animate-spin" />
      ) : (
        <CheckCheck className="size-3.5 shrink-0 text-success" />
      )}
      {importing ? "Nothing so far. Your projects are still being read." : "No agent is waiting for you."}
    </p>
  );
}

/** A lost verdict stands for its question too, when that is back. */
export function needsOf({ gates, lostVerdicts }: Overview): { count: number; questions: InboxGate[] } {
  const questions = gates.items.filter(({ id }) => !lostVerdicts.some(({ gateId }) => gateId === id));
  return { count: gates.total - (gates.items.length - questions.length) + lostVerdicts.length, questions };
}

export function NeedsYou({ overview }: { overview: Overview }): ReactNode {
  const { gates, lostVerdicts } = overview;
  const { count, questions } = needsOf(overview);
  const rest = count - lostVerdicts.length - MOST_GATES;
  const review = gates.total > 0 && (
    <ButtonLink href="/inbox" variant="primary" size="sm" className="px-2.5">
      Open the inbox <ArrowRight className="size-3.5" />
    </ButtonLink>
  );
  return (
    <Section title="Needs you" count={count || undefined} actions={review}>
      <div className="card overflow-hidden">
        {count === 0 && <AllClear />}
        <ul className="divide-y">
          {lostVerdicts.map((verdict) => (
            <LostVerdict key={verdict.id} verdict={verdict} />
          ))}
          {questions.slice(0, MOST_GATES).map((gate) => (
            <WaitingGate key={gate.id} gate={gate} />
          ))}
        </ul>
        {rest > 0 && <RestLink href="/inbox">{plural(rest, "more question")} in the inbox</RestLink>}
      </div>
    </Section>
  );
}
