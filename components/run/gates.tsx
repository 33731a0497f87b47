import clsx from "clsx";
import { Hand, MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { CappedList } from "@/components/ui/capped-list";
import { gateHref } from "@/components/ui/hrefs";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { type OfRun, RunSource } from "./run-source";

export function Gates({ run }: OfRun): ReactNode {
  if (run.gates.length === 0) return null;
  const gates = run.gates.toSorted((a, b) => Number(b.waiting) - Number(a.waiting));
  const answerable = !run.asOf && !run.missing;
  return (
    <Section id="gates" title={gates[0]?.waiting ? "Needs you" : "Open for an answer"} count={gates.length}>
      <CappedList cap={3}>
        {gates.map((gate) => {
          const Icon = gate.waiting ? Hand : MessageCircleQuestion;
          return (
            <li key={gate.id} className="flex items-start gap-2.5 px-3.5 py-2.5">
              <Icon className={clsx("mt-0.75 size-3.5 shrink-0", gate.waiting ? "text-warning" : "text-faint")} />
              <div className="min-w-0 flex-1">
                <p className="line-clamp-3 font-medium">{gate.title}</p>
                <p className="flex flex-wrap items-baseline gap-x-2 text-faint text-xs leading-5">
                  <span>
                    {gate.waiting ? "Waiting" : "The agent has not stopped for this"}
                    {gate.waiting && gate.since && answerable && (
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
                  variant={gate.waiting ? "primary" : "secondary"}
                  className="self-center"
                >
                  Review
                </ButtonLink>
              )}
            </li>
          );
        })}
      </CappedList>
    </Section>
  );
}
