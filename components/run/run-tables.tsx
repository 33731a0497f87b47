import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { keyed } from "@/components/ui/keyed";
import { OutsideLink } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import type { Table } from "@/lib/model/detail";
import { type OfRun, RunSource } from "./run-source";

/** A sentence gets room to be read, and a short value stays on one line. */
const SHORT_CHARACTERS = 22;

function Cell({ text, url }: { text: string; url: string | undefined }): ReactNode {
  return (
    <span className={text.length > SHORT_CHARACTERS ? "wrap-anywhere block min-w-44" : "whitespace-nowrap"}>
      {url ? <OutsideLink href={url}>{text || url}</OutsideLink> : text}
    </span>
  );
}

function RunTable({ run, table: { title, columns, rows } }: OfRun & { table: Table }): ReactNode {
  const sourced = rows.some(({ source }) => source);
  const cellsOf = ({ cells, url, source }: Table["rows"][number]) => [
    ...keyed(columns, (column) => column).map(([key], index) => (
      <Cell key={key} text={cells[index] ?? ""} url={index === 0 ? url : undefined} />
    )),
    <RunSource key="source" run={run} source={source} />,
  ];
  return (
    <Section title={title} count={rows.length}>
      <div className="card">
        <DataTable
          label={title}
          columns={sourced ? [...columns, "Source"] : columns}
          rows={rows.map(cellsOf)}
          cap={6}
        />
      </div>
    </Section>
  );
}

export function RunTables({ run }: OfRun): ReactNode {
  const filled = run.tables.filter(({ rows }) => rows.length > 0);
  return keyed(filled, ({ title }) => title).map(([key, table]) => <RunTable key={key} run={run} table={table} />);
}
