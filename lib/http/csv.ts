import { stringify } from "csv-stringify/sync";

export type Columns<Row> = Record<string, (row: Row) => string | null | undefined>;

// A spreadsheet skips white space before it looks for the sign of a formula, and some take the full-width signs too.
const FORMULA = /^[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r]/u;

const asText = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);

/** Every cell is quoted, so that a spreadsheet which splits at semicolons or tabs finds no new cell inside one. */
export function csvResponse<Row>(name: string, columns: Columns<Row>, rows: readonly Row[]): Response {
  const records = rows.map((row) => Object.values(columns).map((cellOf) => asText(cellOf(row) ?? "")));
  const text = stringify([Object.keys(columns), ...records], { bom: true, quoted: true, record_delimiter: "\r\n" });
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${name}"`,
  };
  return new Response(text, { headers });
}
