import { type Camera, type Size, scaleBar } from "./camera.ts";
import type { Layer } from "./drawing.ts";
import type { Layout } from "./layout.ts";
import { type Key, legendShapes } from "./legend.ts";
import { toHex } from "./palette.ts";
import type { Lettering } from "./place-labels.ts";
import { projectLayers } from "./project.ts";
import type { Figure, Shape } from "./shapes.ts";

export interface Pane {
  key: Key;
  layers: Layer[];
  layout: Layout;
}

/** 3-D views side by side, each with its title above and its legend below. */
export function viewFigure(
  panes: readonly Pane[],
  cameraFor: (view: Size) => Camera,
  size: Size,
  lettering: Lettering,
): Figure {
  const { size: type, theme, measure } = lettering;
  const margin = 1.3 * type;
  const width = size.width / panes.length;
  const legends = panes.map(({ key }) => legendShapes(key.items, width - 2 * margin, type, theme, measure));
  const top = margin + 2.8 * type;
  const bottom = size.height - margin - Math.max(...legends.map(({ height }) => height));
  const view = { width, height: Math.max(1, bottom - top - 0.4 * type) };
  const camera = cameraFor(view);
  const shapes = panes.map(
    ({ key, layers, layout }, i): Shape => ({
      kind: "group",
      x: i * width,
      y: 0,
      shapes: [
        {
          kind: "group",
          x: 0,
          y: top,
          clip: view,
          shapes: projectLayers(layers, layout, camera, view, lettering).shapes,
        },
        {
          kind: "text",
          x: margin,
          y: margin + 0.9 * type,
          text: key.title,
          size: 1.15 * type,
          bold: true,
          fill: toHex(theme.text),
        },
        { kind: "text", x: margin, y: margin + 2.3 * type, text: key.caption, size: type, fill: toHex(theme.muted) },
        { kind: "group", x: margin, y: bottom, shapes: legends[i].shapes },
      ],
    }),
  );
  shapes.push(...scaleBarShapes(camera, view, size.width - margin, margin + 2 * type, lettering));
  return { ...size, background: toHex(theme.background), shapes };
}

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
