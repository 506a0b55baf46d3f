import type { Picture } from "../core/simulation/picture.ts";
import { type Camera, fitCamera, pointsToFit, type Size, USUAL_ANGLES } from "./camera.ts";
import { shortened } from "./chart-text.ts";
import { drawColumns, drawLoadAxis, drawPlan, type LoadMap, loadMapOf, loadScale, onColumn } from "./draw-load-map.ts";
import { drawGround } from "./draw-network.ts";
import { Layer } from "./drawing.ts";
import { Drawings } from "./drawings.ts";
import { NO_EMPHASIS } from "./emphasis.ts";
import { type Layout, layOut, type Position } from "./layout.ts";
import { type Key, legendShapes, loadKey, spaceKey } from "./legend.ts";
import { counted, fixed } from "./numbers.ts";
import { type Theme, toHex } from "./palette.ts";
import { projectLayers } from "./project.ts";
import type { Figure, MeasureText, Shape, TextShape } from "./shapes.ts";
import { scaleBarShapes } from "./view-figure.ts";

export interface PicturePanel {
  title: string;
  picture: Picture;
}

export interface PicturesOptions {
  /** Of the whole figure. Unless given, it grows with the number of panels. */
  size?: Size;
  columns?: number;
  angles?: Pick<Camera, "azimuth" | "polar">;
  /** The type size. */
  type?: number;
}

const PANEL = { width: 460, height: 370 };
const FILL = { width: 0.84, height: 0.9 };

/** Pictures in a grid, to be compared: one camera, one height scale, one colour scale and one legend. */
export function picturesFigure(
  kind: "space" | "load",
  panels: readonly PicturePanel[],
  theme: Theme,
  measure: MeasureText,
  options: PicturesOptions = {},
): Figure {
  const { type = 13, angles = USUAL_ANGLES } = options;
  const columns = options.columns ?? columnsFor(panels.length, options.size ?? { width: 16, height: 10 });
  const rows = Math.ceil(panels.length / columns);
  const size = options.size ?? { width: columns * PANEL.width, height: rows * PANEL.height + 5 * type };
  const background = toHex(theme.background);
  if (panels.length === 0) return { ...size, background, shapes: [] };

  const pictures = panels.map(({ picture }) => picture);
  const { key, drawn, toFit } = kind === "load" ? loadMaps(pictures, theme) : spaces(pictures, theme);
  const margin = type;
  const legend = legendShapes(key.items, size.width - 2 * margin - 8 * type, type, theme, measure);
  const scaleRoom = 2 * margin + Math.max(6 * type, 0.23 * Math.min(size.width / columns, size.height / rows));
  const caption = `${key.title}: ${key.caption}`;
  // The caption follows the legend on its row where there is room, and else goes under it.
  const captionAt = size.width - scaleRoom - measure(caption, type);
  const inOneRow =
    legendShapes(key.items, captionAt - 2 * margin, type, theme, measure).height === legend.height &&
    captionAt > 24 * type;
  const footer = size.height - 0.7 * margin - legend.height - (inOneRow ? 0 : 1.5 * type);
  const cell = { width: size.width / columns, height: footer / rows };
  const head = margin + 2.2 * type;
  const view = { width: cell.width, height: Math.max(1, cell.height - head) };
  const camera = fitCamera(toFit, angles, view, FILL);
  const lettering = { size: 0.92 * type, scale: (Math.sqrt(view.width * view.height) / 640) ** 0.7, theme, measure };

  const line = (text: string, y: number, width: number, bold = false): TextShape => ({
    kind: "text",
    x: margin,
    y,
    text: shortened(text, width - 2 * margin, (text) => measure(text, type, bold)),
    size: type,
    bold,
    fill: toHex(bold ? theme.text : theme.muted),
  });
  const shapes = panels.map(({ title, picture }, i): Shape => {
    const projected = projectLayers(drawn[i].layers, drawn[i].layout, camera, view, lettering).shapes;
    return {
      kind: "group",
      x: (i % columns) * cell.width,
      y: Math.floor(i / columns) * cell.height,
      shapes: [
        { kind: "group", x: 0, y: head, clip: view, shapes: projected },
        line(title, margin + 0.6 * type, cell.width, true),
        line(
          kind === "load" ? loadFacts(picture) : counted(picture.network.names.length, "node"),
          head - 0.3 * type,
          cell.width,
        ),
      ],
    };
  });
  shapes.push(
    { kind: "group", x: margin, y: footer, shapes: legend.shapes },
    inOneRow
      ? { ...line(caption, footer + 1.12 * type, size.width), x: captionAt }
      : line(caption, size.height - 0.9 * margin, size.width - 8 * type),
    ...scaleBarShapes(camera, view, size.width - margin, size.height - margin, lettering),
  );
  return { ...size, background, shapes };
}

/** The number of columns that leaves each panel largest. */
function columnsFor(count: number, { width, height }: Size): number {
  const zoom = (columns: number): number =>
    Math.min(width / columns / PANEL.width, height / Math.ceil(count / columns) / PANEL.height);
  let best = 1;
  for (let columns = 2; columns <= count; columns++) if (zoom(columns) > zoom(best)) best = columns;
  return best;
}

function loadFacts({ summary: { metrics } }: Picture): string {
  const rejected = metrics.rejected > 0 ? ` · ${fixed(metrics.rejected)} rejected` : "";
  return `highest ${fixed(metrics.maxLoad)} · ${counted(metrics.nodesInUse, "node")} in use${rejected}`;
}

interface Contents {
  key: Key;
  drawn: { layers: Layer[]; layout: Layout }[];
  toFit: Position[];
}

/** Strategies embed differently, so every map stands on the first one's layout: a node is in one place in all. */
function loadMaps(pictures: readonly Picture[], theme: Theme): Contents {
  const layout = layOut(pictures[0].network, pictures[0].space, false);
  const top = Math.max(1, ...pictures.map(({ summary }) => summary.metrics.maxLoad));
  const services = pictures[0].totals.load.reduce((sum, load) => sum + load, 0);
  const scale = loadScale(top, null, services);
  const [ground, plan] = [new Layer(0.3), new Layer(0.5)];
  drawGround(ground, layout, theme);
  drawPlan(plan, layout, theme);
  const maps = pictures.map((picture) => ({ ...loadMapOf(picture, layout, theme), scale }));
  const drawn = maps.map((map) => {
    const [axis, columns] = [new Layer(0), new Layer(0, true)];
    // The title names the threshold, and a low ceiling would lie across the columns.
    drawLoadAxis(axis, { ...map, loadMax: null });
    drawColumns(columns, map);
    return { layers: [ground, plan, axis, columns], layout };
  });
  const anyFull = maps.some((map) => Array.from(map.load).some((_, node) => map.isFull(node)));
  return {
    key: loadKey(top, anyFull ? top : null, false, theme),
    drawn,
    toFit: maps.flatMap(extentOf),
  };
}

/** The bulk of the nodes, every column that matters, and the axis. */
function extentOf(map: LoadMap): Position[] {
  const { layout, load, scale } = map;
  const tall = Array.from(load, (_, node) => node).filter((node) => load[node] > scale.top / 3);
  const [[left, back], , [right, front]] = layout.corners;
  const axisTop = onColumn(map, 0, scale.top)[1];
  return [
    ...[...layout.bulk, ...tall].flatMap((node) => [onColumn(map, node, 0), onColumn(map, node, load[node])]),
    [left, axisTop, (back + front) / 2],
    [left, layout.groundY, (back + front) / 2],
    [right, layout.groundY, (back + front) / 2],
  ];
}

function spaces(pictures: readonly Picture[], theme: Theme): Contents {
  const drawn = pictures.map((picture) => {
    const layout = layOut(picture.network, picture.space, false);
    const scene = { picture, layout, theme, emphasis: NO_EMPHASIS, migrations: new Map() };
    const drawings = new Drawings();
    drawings.drawStill(scene, true);
    drawings.drawCircuits(scene);
    return { layers: drawings.space, layout };
  });
  const keys = pictures.map((picture) => spaceKey(picture, false, theme, true));
  const hasCircuits = pictures.some(({ status }) => status.length > 0);
  const items = [
    ...new Map(keys.flatMap(({ items }) => items.map((item) => [item.label, item] as const))).values(),
  ].filter((item) => hasCircuits || ("colour" in item && (item.colour === theme.node || item.colour === theme.link)));
  return { key: { ...keys[0], items }, drawn, toFit: drawn.flatMap(({ layout }) => pointsToFit(layout, true, null)) };
}
