import clsx from "clsx";
import { Hand, MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { CappedList } from "@/components/ui/capped-list";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { gateHref } from "@/lib/model/hrefs";
import { type OfRun, RunSource } from "./run-source";

/** The gates that the agent has stopped for, or the others. */
export function Gates({ run, waiting }: OfRun & { waiting: boolean }): ReactNode {
  const gates = run.gates.filter((gate) => gate.waiting === waiting);
  if (gates.length === 0) return null;
  const answerable = !run.asOf && !run.missing;
  const Icon = waiting ? Hand : MessageCircleQuestion;
  const title = waiting ? (answerable ? "Needs you" : "Was waiting") : "Open for an answer";
  return (
    <Section title={title} count={gates.length}>
      <CappedList cap={3}>
        {gates.map((gate) => (
          <li key={gate.id} className="flex items-start gap-2.5 px-3.5 py-2.5">
            <Icon className={clsx("mt-0.75 size-3.5 shrink-0", waiting ? "text-warning" : "text-faint")} />
            <div className="min-w-0 flex-1">
              <p className="line-clamp-3 font-medium">{gate.title}</p>
              <p className="flex flex-wrap items-baseline gap-x-2 text-faint text-xs leading-5">
                <span>
                  {waiting ? "Waiting" : "The agent has not stopped for this"}
                  {waiting && gate.since && answerable && (
                    <>
                      {" for "}
                      <RelativeTime at={gate.since} elapsed />
                    </>
                  )}
                </span>
                <RunSource run={run} source={gate.source} />
              </p>
            </div>
            {answerable && (
              <ButtonLink
                href={gateHref(gate.id)}
                aria-label={`Review: ${gate.title}`}
                variant={waiting ? "primary" : "secondary"}
                className="self-center"
              >
                Review
              </ButtonLink>
            )}
          </li>
        ))}
      </CappedList>
    </Section>
  );
}
