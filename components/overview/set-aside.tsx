import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { apiQuery } from "@/components/api/queries";
import { Disclosure } from "@/components/ui/disclosure";
import { Link } from "@/components/ui/link";
import { ProjectLabel } from "@/components/ui/project-label";
import { RelativeTime } from "@/components/ui/relative-time";
import { Pending } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { plural } from "@/components/ui/wording";
import type { Overview } from "@/lib/model/api/overview";
import { runHref } from "@/lib/model/hrefs";
import { DORMANT_AFTER_DAYS } from "@/lib/model/limits";
import { RestLink, Row } from "./row";

function DormantRuns(): ReactNode {
  const query = useQuery(apiQuery("GET /runs", { query: { view: "dormant", limit: 10 } }));
  if (!query.data) return <Pending query={query} />;
  const { items, total } = query.data;
  return (
    <div className="card mb-2 overflow-hidden">
      <ul className="divide-y">
        {items.map(({ id, status, title, project, updatedAt }) => (
          <Row
            key={id}
            href={runHref(id)}
            mark={<Status status={status} iconOnly />}
            title={title}
            line={<ProjectLabel project={project} />}
          >
            <RelativeTime at={updatedAt} className="self-center text-faint text-xs" />
          </Row>
        ))}
      </ul>
      {total > items.length && <RestLink href="/runs?view=dormant">See all {total.toLocaleString("en")}</RestLink>}
    </div>
  );
}

/** Everything that the sections above leave out, so that nothing vanishes without a trace. */
export function SetAside({ counts }: Pick<Overview, "counts">): ReactNode {
  const links = [
    { count: counts.snoozedGates, noun: "snoozed question", href: "/inbox?view=snoozed" },
    { count: counts.dormantGates, noun: "dormant question", href: "/inbox?view=dormant" },
    { count: counts.finished, noun: "finished run", href: "/runs?view=finished" },
    { count: counts.hiddenProjects, noun: "hidden project", href: "/settings#projects" },
  ].filter(({ count }) => count > 0);
  return (
    <div className="-mt-3">
      {counts.dormant > 0 && (
        <Disclosure
          summary={`${plural(counts.dormant, "dormant run")}, unchanged for ${DORMANT_AFTER_DAYS} days or more`}
        >
          <DormantRuns />
        </Disclosure>
      )}
      <p className="flex flex-wrap gap-x-4 text-faint text-xs">
        {links.map(({ count, noun, href }) => (
          <Link
            key={href}
            href={href}
            className="py-1.5 underline decoration-line-strong underline-offset-2 hover:text-ink"
          >
            {plural(count, noun)}
          </Link>
        ))}
      </p>
    </div>
  );
}
