import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { type Figure, hoursText } from "./figures";

const MOST_RANKED = 8;
const LABEL_CHARACTERS = 22;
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

const shorten = (label: string): string =>
  label.length > LABEL_CHARACTERS ? `${[...label].slice(0, LABEL_CHARACTERS - 1).join("")}…` : label;

/** A picture only: the table under it has the same figures for a keyboard or screen reader. */
export function FigureChart({ figure: { by, rows, series, inHours } }: { figure: Figure }): ReactNode {
  const ranked = by === "Phase";
  const data = ranked ? rows.slice(0, MOST_RANKED) : rows;
  const write = (value: unknown) => (inHours ? hoursText(Number(value)) : String(value));
  // Long times are plotted in days, so that the axis has round figures.
  const unit =
    inHours && data.some(({ values }) => values.some((hours) => hours > 96))
      ? { size: 24, suffix: " d" }
      : { size: 1, suffix: inHours ? " h" : "" };
  const amounts = { ...AXIS, type: "number", allowDecimals: inHours, unit: unit.suffix } as const;
  const labels = { ...AXIS, type: "category", dataKey: "label" } as const;
  return (
    <BarChart
      responsive
      accessibilityLayer={false}
      data={data}
      layout={ranked ? "vertical" : "horizontal"}
      margin={{ top: 8, right: 12 }}
      style={{ width: "100%", height: "100%" }}
    >
      <CartesianGrid stroke="var(--line)" vertical={ranked} horizontal={!ranked} />
      {ranked ? (
        <XAxis {...amounts} />
      ) : (
        <XAxis {...labels} minTickGap={28} tickFormatter={(week) => week.replace(/, \d+$/, "")} />
      )}
      {ranked ? (
        <YAxis
          {...labels}
          width="auto"
          interval={0}
          tickFormatter={(label) => shorten(label).replaceAll(" ", "\u00a0")}
        />
      ) : (
        <YAxis {...amounts} width={44} />
      )}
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
          maxBarSize={ranked ? 14 : 28}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
