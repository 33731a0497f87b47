import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { type Figure, hoursText } from "./figures";

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--faint)", fontSize: 11 } };
const TOOLTIP = {
  background: "var(--surface)",
  border: "1px solid var(--line)",
  borderRadius: 6,
  padding: "4px 10px",
  fontSize: 12,
  maxWidth: 260,
  whiteSpace: "normal",
};

/** A picture only: the table under it has the same figures for a keyboard or screen reader. */
export function FigureChart({ figure: { rows, series, inHours } }: { figure: Figure }): ReactNode {
  const write = (value: unknown) => (inHours ? hoursText(Number(value)) : String(value));
  // Long times are plotted in days, so that the axis has round figures.
  const unit =
    inHours && rows.some(({ values }) => values.some((hours) => hours > 96))
      ? { size: 24, suffix: " d" }
      : { size: 1, suffix: inHours ? " h" : "" };
  return (
    <BarChart
      responsive
      accessibilityLayer={false}
      data={rows}
      margin={{ top: 8, right: 12 }}
      style={{ width: "100%", height: "100%" }}
    >
      <CartesianGrid stroke="var(--line)" vertical={false} />
      <XAxis {...AXIS} dataKey="label" minTickGap={28} tickFormatter={(week) => week.replace(/, \d+$/, "")} />
      <YAxis {...AXIS} allowDecimals={inHours} unit={unit.suffix} width="auto" />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--hover)" }}
        contentStyle={TOOLTIP}
        itemStyle={{ color: "var(--muted)", padding: 0 }}
        formatter={(value) => write(Number(value) * unit.size)}
      />
      {series.map(({ name, colour }, index) => (
        <Bar
          key={name}
          name={name}
          dataKey={(row: Figure["rows"][number]) => (row.values[index] ?? 0) / unit.size}
          stackId="all"
          fill={colour}
          stroke="var(--surface)"
          maxBarSize={24}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
