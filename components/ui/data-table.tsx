"use client";

import type { ReactNode } from "react";
import { useCapped } from "./capped-list";
import { keyed } from "./keyed";

type Props = { label: string; columns: readonly string[]; rows: ReactNode[][]; cap?: number };

/** A table that scrolls sideways when it must. */
export function DataTable({ label, columns, rows, cap = 10 }: Props): ReactNode {
  const [shown, more] = useCapped(rows, cap);
  const headings = keyed(columns, (column) => column);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach what scrolls */}
      <div tabIndex={0} className="relative overflow-x-auto rounded-lg">
        <table aria-label={label} className="w-full text-left tabular-nums">
          <thead>
            <tr>
              {headings.map(([key, column]) => (
                <th key={key} scope="col" className="whitespace-nowrap px-3.5 py-2 font-normal text-faint text-xs">
                  {column || <span className="sr-only">Untitled</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {keyed(shown, () => "row").map(([rowKey, cells]) => (
              <tr key={rowKey} className="border-t">
                {headings.map(([key], column) => (
                  <td key={key} className="px-3.5 py-2 align-top">
                    {cells[column]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}
