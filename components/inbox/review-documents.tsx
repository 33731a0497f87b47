import { type ReactNode, useState } from "react";
import { DocumentView, Markdown } from "@/components/documents/lazy";
import { runHref } from "@/components/ui/hrefs";
import { Segments, Switch } from "@/components/ui/inputs";
import { Link } from "@/components/ui/link";
import { SourceLink } from "@/components/ui/source-link";
import { useShortcuts } from "@/components/ui/use-shortcuts";
import { lossOf } from "@/components/verdicts/looks";
import type { Review } from "@/lib/model/api/gates";
import { seenOf } from "./draft";
import { EarlierAnswer } from "./gate-context";
import { ShownChanges } from "./shown-changes";

/** The question in full and the documents under review, or how they differ from the last time it was answered. */
export function ReviewDocuments({ review }: { review: Review }): ReactNode {
  const { gate, documents } = review;
  const last = review.earlier.find((verdict) => !lossOf(verdict));
  const [file, setFile] = useState<string>();
  const [comparing, setComparing] = useState(false);
  const index = Math.max(
    0,
    documents.findIndex((document) => document.file === file),
  );
  const document = documents[index];
  const turn = (step: number) => (): void => setFile(documents.at((index + step) % documents.length)?.file);
  useShortcuts({ d: last && (() => setComparing(!comparing)), "]": turn(1), "[": turn(-1) });

  const tabs = documents.map(({ file, title }) => ({ value: file, label: title }));
  return (
    <>
      {gate.detail && gate.detail !== gate.title && (
        <div data-quotable="">
          <Markdown text={gate.detail} />
        </div>
      )}
      {(document || last) && (
        <div className="flex min-h-10 flex-wrap items-center justify-between gap-x-4 gap-y-1 border-b pb-2">
          {document && !comparing && tabs.length > 1 ? (
            <Segments label="Documents" value={document.file} options={tabs} onChange={setFile} />
          ) : (
            <h3 className="min-w-0 truncate font-medium">{comparing ? "Since the last answer" : document?.title}</h3>
          )}
          {last ? (
            <Switch label="What changed" checked={comparing} onChange={setComparing} />
          ) : (
            document && <SourceLink runId={gate.runId} source={{ file: document.file }} />
          )}
        </div>
      )}
      {comparing && last ? (
        <section aria-label="Changes since the last answer" className="flex flex-col gap-4">
          <EarlierAnswer verdict={last} />
          <ShownChanges before={last.shown} after={seenOf(review)} />
        </section>
      ) : document ? (
        <section aria-label="Document" data-quotable={document.file}>
          <DocumentView key={document.file} file={document.file} text={document.text} />
        </section>
      ) : (
        <p className="text-faint">
          No document comes with this question.{" "}
          <Link href={runHref(gate.runId)} className="link">
            Open the run
          </Link>{" "}
          to see where it stands.
        </p>
      )}
    </>
  );
}
