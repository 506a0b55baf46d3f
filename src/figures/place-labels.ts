import type { Project, Size } from "./camera.ts";
import type { Label, Side } from "./drawing.ts";
import { type Theme, toHex } from "./palette.ts";
import type { MeasureText, TextShape } from "./shapes.ts";

interface Box extends Size {
  x: number;
  y: number;
}

export interface Lettering {
  size: number;
  /** Of the marks that the labels keep clear of. */
  scale: number;
  theme: Theme;
  measure: MeasureText;
}

/** Puts each label on the first of its sides where it is whole and touches no other; earlier ones win. */
export function placeLabels(labels: readonly Label[], project: Project, view: Size, lettering: Lettering): TextShape[] {
  const { size, scale, theme, measure } = lettering;
  const taken: Box[] = [];
  const isFree = (box: Box): boolean =>
    box.x >= 2 &&
    box.y >= 2 &&
    box.x + box.width <= view.width - 2 &&
    box.y + box.height <= view.height - 2 &&
    !taken.some((other) => overlap(box, other));
  return labels.flatMap(({ at, text, colour, sides, gap, bold }): TextShape[] => {
    const [x, y, depth] = project(at);
    const extent = { width: measure(text, size, bold), height: 1.1 * size };
    const box = depth > 0 && sides.map((side) => beside(x, y, side, gap * scale, extent)).find(isFree);
    if (!box) return [];
    taken.push(box);
    return [
      {
        kind: "text",
        x: box.x,
        y: box.y + 0.9 * size,
        text,
        size,
        bold,
        fill: toHex(colour),
        halo: toHex(theme.background),
      },
    ];
  });
}

function beside(x: number, y: number, side: Side, gap: number, { width, height }: Size): Box {
  if (side === "right") return { x: x + gap, y: y - height / 2, width, height };
  if (side === "left") return { x: x - gap - width, y: y - height / 2, width, height };
  return { x: x - width / 2, y: side === "above" ? y - gap - height : y + gap, width, height };
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width + 2 && b.x < a.x + a.width + 2 && a.y < b.y + b.height && b.y < a.y + a.height;
}
