import type { ReactNode } from "react";
import { encode } from "uqr";

/** Black on white in both themes, which every camera reads. */
export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className="size-full rounded-lg border bg-white"
    >
      <path d={squares.join("")} className="fill-black" />
    </svg>
  );
}
