import type { Series } from "./chart.ts";
import { glyphOf, isMarked } from "./chart-series.ts";
import { shortened } from "./chart-text.ts";
import { Glyph } from "./drawing.ts";
import { fromHex, type Theme, toHex } from "./palette.ts";
import { glyphShapes, type MeasureText, type Paint, rectangle, type Shape } from "./shapes.ts";

export function shadingPaint(theme: Theme): Paint {
  return { fill: toHex(theme.alarm), opacity: theme.dark ? 0.2 : 0.14 };
}

/** Each labelled series and the shading, in as many rows as `width` needs. */
export function chartLegend(
  series: readonly Series[],
  shading: string | null,
  width: number,
  type: number,
  theme: Theme,
  measure: MeasureText,
): { shapes: Shape[]; height: number } {
  const rowHeight = 1.4 * type;
  const middle = rowHeight / 2;
  const items = series.map((one, i) => ({
    label: one.label,
    length: 1.4 * type,
    swatch: swatchOf(one, i, middle, type),
  }));
  if (shading) {
    const swatch = [rectangle(0, middle - 0.45 * type, 0.9 * type, 0.9 * type, shadingPaint(theme))];
    items.push({ label: shading, length: 0.9 * type, swatch });
  }
  const shapes: Shape[] = [];
  let [x, y] = [0, 0];
  for (const { label, length, swatch } of items.filter(({ label }) => label)) {
    const indent = length + 0.35 * type;
    const text = shortened(label, width - indent, (text) => measure(text, type));
    const extent = indent + measure(text, type);
    if (x > 0 && x + extent > width) [x, y] = [0, y + rowHeight];
    const words: Shape = {
      kind: "text",
      x: indent,
      y: middle + 0.35 * type,
      text,
      size: type,
      fill: toHex(theme.text),
    };
    shapes.push({ kind: "group", x, y, shapes: [...swatch, words] });
    x += extent + 0.9 * type;
  }
  return { shapes, height: shapes.length > 0 ? y + rowHeight : 0 };
}

function swatchOf(series: Series, index: number, y: number, type: number): Shape[] {
  const { style, colour } = series;
  const glyph = glyphOf(index);
  const size = (glyph === Glyph.dot ? 0.5 : 0.65) * type;
  const mark = isMarked(series) ? glyphShapes(glyph, 0.7 * type, y, size, fromHex(colour)) : [];
  if (style === "points") return mark;
  const dash = style === "dashed" ? [type / 3, type / 5] : undefined;
  return [{ kind: "path", points: [0, y, 1.4 * type, y], stroke: colour, strokeWidth: 0.15 * type, dash }, ...mark];
}
