import type { MeasureText } from "../figures/shapes.ts";

const FAMILY = '"Inter Variable", system-ui, sans-serif';

export function fontOf(size: number, bold = false): string {
  return `${bold ? 600 : 400} ${size}px ${FAMILY}`;
}

const ruler = document.createElement("canvas").getContext("2d");

/** Measured at one size and scaled, since hinting would make small type's width uneven. */
export const measureText: MeasureText = (text, size, bold) => {
  if (!ruler) return 0;
  ruler.font = fontOf(100, bold);
  return (ruler.measureText(text).width * size) / 100;
};
