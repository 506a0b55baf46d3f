import type { TextShape } from "../figures/shapes.ts";
import { fontOf } from "./text.ts";

/** Shows labels as DOM text over the canvas, reusing the elements. The overlay's first child is the scale bar. */
export function showLabels(
  overlay: HTMLElement,
  labels: readonly TextShape[],
  scale: { text: string; length: number },
): void {
  const bar = overlay.children[0] as HTMLElement;
  if (bar.textContent !== scale.text) bar.textContent = scale.text;
  bar.style.width = `${Math.round(scale.length)}px`;
  while (overlay.children.length > labels.length + 1) overlay.lastElementChild?.remove();
  for (const [i, { x, y, text, size, bold, fill }] of labels.entries()) {
    const element = (overlay.children[i + 1] ?? overlay.appendChild(document.createElement("span"))) as HTMLElement;
    if (element.textContent !== text) element.textContent = text;
    const style = `font:${fontOf(size, bold)};line-height:1.1;color:${fill};translate:${Math.round(x)}px ${Math.round(y - 0.9 * size)}px`;
    if (element.getAttribute("style") !== style) element.setAttribute("style", style);
  }
}
