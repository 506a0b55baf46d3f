import { counted, figure, fixed } from "../numbers.ts";
import { type Theme, toHex } from "../palette.ts";
import { settingsWords } from "../paper/titles.ts";
import type { MeasureText, Shape } from "../shapes.ts";
import { circuitCount } from "../space-scene.ts";
import type { Moment } from "./timeline.ts";

/** In type sizes. */
export const HEADING_HEIGHT = 3.4;

/** What is happening and under which strategy, and the running figures, each in a column that never moves. */
export function headingShapes(
  { after, title }: Moment,
  width: number,
  type: number,
  theme: Theme,
  measure: MeasureText,
): Shape[] {
  const { metrics, placement, seed } = after.summary;
  const { strategy, share, linkMax, loadWeight } = placement;
  const settings = settingsWords({
    share: share || undefined,
    linkMax: (after.network.links && linkMax) ?? undefined,
    loadWeight: loadWeight || undefined,
  });
  const setUp = [`Strategy: ${strategy}`, counted(circuitCount(after), "circuit"), `seed ${seed}`, ...settings];
  const columns = [
    { label: "Load_max", value: placement.loadMax === null ? "no limit" : fixed(placement.loadMax), width: 7.6 },
    { label: "Highest load", value: fixed(metrics.maxLoad), width: 7.6 },
    { label: "Usage (KB/s·ms)", value: metrics.placed > 0 ? figure(metrics.networkUsage) : "–", width: 9.4 },
    { label: "Rejected", value: fixed(metrics.rejected), width: 4.2, alarm: metrics.rejected > 0 },
  ];
  const pair = (x: number, large: string, small: string, alarm = false, size = 0.95 * type): Shape[] => [
    {
      kind: "text",
      x,
      y: 1.2 * type,
      text: large,
      size: 1.5 * type,
      bold: true,
      fill: toHex(alarm ? theme.alarm : theme.text),
    },
    { kind: "text", x, y: 2.6 * type, text: small, size, fill: toHex(theme.muted) },
  ];
  const leftOf = (column: number): number =>
    width - type * columns.slice(column).reduce((sum, one) => sum + one.width, 0);
  const y = HEADING_HEIGHT * type;
  const line = setUp.join(" · ");
  // With every setting in use, the line would run into the figures.
  const fitting = Math.min(0.95 * type, (leftOf(0) - 1.5 * type) / measure(line, 1));
  return [
    ...pair(0, title, line, false, fitting),
    ...columns.flatMap(({ value, label, alarm }, i) => pair(leftOf(i), value, label, alarm)),
    { kind: "path", points: [0, y, width, y], stroke: toHex(theme.grid), strokeWidth: 0.75, opacity: 0.6 },
  ];
}
