import { type Camera, type Size, scaleBar } from "../camera.ts";
import { toHex } from "../palette.ts";
import type { Lettering } from "../place-labels.ts";
import type { Shape } from "../shapes.ts";

/** A scale in ms that ends at `right`, with its length written above it. */
export function scaleBarShapes(
  camera: Camera,
  view: Size,
  right: number,
  y: number,
  { size: type, theme }: Lettering,
): Shape[] {
  const { text, length } = scaleBar(camera, view);
  const left = right - length;
  const ink = toHex(theme.muted);
  return [
    {
      kind: "path",
      points: [left, y - 0.35 * type, left, y, right, y, right, y - 0.35 * type],
      stroke: ink,
      strokeWidth: type / 11,
    },
    { kind: "text", x: right - length / 2, y: y - 0.6 * type, text, size: type, anchor: "middle", fill: ink },
  ];
}
