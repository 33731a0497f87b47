import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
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

const Unchanged = ({ children }: { children: string }): ReactNode => (
  <p className="card px-3.5 py-2.5 text-muted">{children}</p>
);

/** What differs between two moments, from the earlier to the later. */
export function Comparison({ runId, moments }: { runId: string; moments: [string, string] }): ReactNode {
  const [view, setView] = useState<"facts" | "files">("facts");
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
      actions={<Segments label="Show the change as" value={view} options={options} onChange={setView} />}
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
