import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { apiQuery } from "@/components/api/queries";
import { FileChanges } from "@/components/documents/lazy";
import { EVENT_LOOKS } from "@/components/history/event-looks";
import { CappedList } from "@/components/ui/capped-list";
import { Segments } from "@/components/ui/inputs";
import { keyed } from "@/components/ui/keyed";
import { LocalTime } from "@/components/ui/local-time";
import { LongText } from "@/components/ui/long-text";
import { Section } from "@/components/ui/page";
import { Pending } from "@/components/ui/states";
import { IconLabel } from "@/components/ui/status";
import { setUrlParams, useUrlParams } from "@/components/ui/use-url-params";

const Unchanged = ({ children }: { children: string }): ReactNode => (
  <p className="card px-3.5 py-2.5 text-muted">{children}</p>
);

/** From the earlier moment to the later. */
function Difference({ runId, moments }: { runId: string; moments: [string, string] }): ReactNode {
  const view = useUrlParams().as === "files" ? "files" : "facts";
  const [from, to] = Date.parse(moments[0]) > Date.parse(moments[1]) ? [moments[1], moments[0]] : moments;
  const query = useQuery({
    ...apiQuery("GET /runs/{id}/compare", { params: { id: runId }, query: { from, to } }),
    placeholderData: keepPreviousData,
  });
  if (!query.data) {
    return (
      <div className="card">
        <Pending query={query} />
      </div>
    );
  }
  const { facts, files } = query.data;
  const options = [
    { value: "facts", label: `Facts (${facts.length})` },
    { value: "files", label: `Files (${files.length})` },
  ] as const;
  return (
    <Section
      title="What changed"
      description={
        <>
          From <LocalTime at={from} /> to <LocalTime at={to} />
        </>
      }
      actions={
        <Segments label="Show the change as" value={view} options={options} onChange={(as) => setUrlParams({ as })} />
      }
    >
      {files.length + facts.length === 0 ? (
        <Unchanged>Nothing differs. Move the slider, or choose another moment to compare with.</Unchanged>
      ) : view === "files" ? (
        <FileChanges changes={files} />
      ) : facts.length === 0 ? (
        <Unchanged>The facts are the same. Choose Files to see what was reworded.</Unchanged>
      ) : (
        <CappedList cap={10}>
          {keyed(facts, ({ summary }) => summary).map(([key, { kind, summary }]) => (
            <li key={key} className="flex items-start gap-2.5 px-3.5 py-2">
              <IconLabel look={EVENT_LOOKS[kind]} iconOnly className="mt-0.75" />
              <LongText>{summary}</LongText>
            </li>
          ))}
        </CappedList>
      )}
    </Section>
  );
}

export function Comparison({ runId, at, other }: { runId: string; at: string; other: string | undefined }): ReactNode {
  if (other) return <Difference runId={runId} moments={[at, other]} />;
  return (
    <Section title="What changed">
      <Unchanged>This is the first state that is known. Move to a later one to see a change.</Unchanged>
    </Section>
  );
}
