import { scaleLinear } from "d3-scale";
import type { Picture } from "../core/simulation/picture.ts";
import type { WhyHere } from "../core/simulation/why-here.ts";
import type { Space } from "../core/space/space.ts";
import { circuitCount, SPRUNG_CIRCUITS } from "./draw-circuits.ts";
import { conditionsKey } from "./draw-conditions.ts";
import { rootTicks, shareOf } from "./draw-load-map.ts";
import { measurementKey } from "./draw-measurement.ts";
import { stressTop } from "./draw-network.ts";
import { usageRange } from "./draw-why-here.ts";
import { Glyph } from "./drawing.ts";
import type { Explained } from "./mechanism/draw-mechanism.ts";
import { mechanismKey } from "./mechanism/mechanism-key.ts";
import { figure } from "./numbers.ts";
import { type Colour, scaleColour, type Theme, toHex } from "./palette.ts";
import { trafficKey } from "./protocol/draw-traffic.ts";
import { glyphShapes, type MeasureText, rectangle, type Shape } from "./shapes.ts";
import { treeItems } from "./tree/tree-key.ts";

export type LegendItem =
  | { label: string; glyph: Glyph; colour: Colour; small?: boolean }
  | { label: string; line: number; colour: Colour; dashed?: boolean; arrow?: boolean }
  /** A colour scale from `bottom`, or 0, to `top`. */
  | { label: string; top: number; bottom?: number; root?: boolean };

/** What a view is called, how to read it, and its legend. */
export interface Key {
  title: string;
  caption: string;
  items: LegendItem[];
}

/** What the vertical axis and the stalks mean. */
function captionOf({ dimensions, height }: Space, flat: boolean): string {
  if (dimensions === 2) return height && !flat ? "up is height" : `two coordinates${height ? ", heights hidden" : ""}`;
  return `${flat ? "seen from above" : "up is the third coordinate"}${height ? " · stalks are heights" : ""}`;
}

/** What else latency space is showing. */
export interface Overlays {
  showStress?: boolean;
  loadIsUp?: boolean;
  why?: WhyHere | null;
  explained?: Omit<Explained, "trail"> | null;
}

export function spaceKey(
  picture: Picture,
  flat: boolean,
  theme: Theme,
  showLinks: boolean,
  overlays: Overlays = {},
): Key {
  const { showStress, loadIsUp, why, explained } = overlays;
  const caption = loadIsUp
    ? `up is load, at ${figure(picture.summary.placement.loadWeight)} ms a service`
    : captionOf(picture.space, flat);
  if (picture.tree) {
    const items = [...treeItems(picture, theme), ...conditionsKey(picture, theme), ...measurementKey(picture, theme)];
    return { title: "Latency space", caption, items };
  }
  if (explained) {
    const key = mechanismKey(picture, explained, theme);
    return { ...key, caption: `${caption} · ${key.caption}` };
  }
  if (why) {
    const [bottom, top] = usageRange(why);
    const items: LegendItem[] = [
      { label: "Usage there (KB/s·ms)", bottom, top },
      { label: "Considered", glyph: Glyph.ring, colour: theme.text },
      { label: "Full", glyph: Glyph.ring, colour: theme.alarm },
      { label: "Host", glyph: Glyph.ring, colour: theme.operator },
    ];
    return { title: "Why here?", caption, items };
  }
  const { usesSprings, metrics } = picture.summary;
  const sample =
    circuitCount(picture) > SPRUNG_CIRCUITS
      ? ` · ${usesSprings ? "springs" : "links"} of ${SPRUNG_CIRCUITS} circuits shown`
      : "";
  const any = circuitCount(picture) > 0;
  const items: (LegendItem | false)[] = [
    any && { label: "Producer", glyph: Glyph.triangle, colour: theme.producer },
    any && { label: "Operator", glyph: Glyph.diamond, colour: theme.operator },
    any && usesSprings && { label: "Its host", glyph: Glyph.ring, colour: theme.operator },
    any && { label: "Consumer", glyph: Glyph.square, colour: theme.consumer },
    metrics.multicastServices > 0 && { label: "Multicast service", glyph: Glyph.hexagon, colour: theme.multicast },
    metrics.rejected > 0 && { label: "Rejected", glyph: Glyph.cross, colour: theme.alarm },
    ...conditionsKey(picture, theme),
    { label: "Node", glyph: Glyph.dot, colour: theme.node, small: true },
    showLinks && picture.network.links !== null && { label: "Physical link", line: 1, colour: theme.link },
    any && { label: `${usesSprings ? "Spring" : "Circuit link"} (width is rate)`, line: 2.4, colour: theme.producer },
    Boolean(loadIsUp) && { label: "Load", line: 1.8, colour: theme.alarm },
    Boolean(showStress) && { label: "Link stress (KB/s)", top: stressTop(picture) },
    ...measurementKey(picture, theme),
    ...trafficKey(picture, theme),
  ];
  return {
    title: "Latency space",
    caption: caption + sample,
    items: items.filter((item) => item !== false),
  };
}

export function loadKey(
  top: number,
  loadMax: number | null,
  flat: boolean,
  theme: Theme,
  onWorld = false,
  ofTree = false,
): Key {
  const items: LegendItem[] = [{ label: ofTree ? "Sent to children (KB/s)" : "Services on a node", top }];
  if (!ofTree && loadMax !== null && loadMax <= top) {
    items.push({ label: "Full", glyph: flat ? Glyph.ring : Glyph.dot, colour: theme.alarm, small: !flat });
  }
  const ceiling = !ofTree && loadMax !== null && (flat || loadMax > top) ? ` · Load_max ${figure(loadMax)}` : "";
  return {
    title: "Load map",
    caption: `${flat ? "seen from above" : `up is ${ofTree ? "outgoing traffic" : "load"}`}, over the ${onWorld ? "nodes’ places" : "latency plane"}${ceiling}`,
    items,
  };
}

/** The items in as many rows as `width` needs. `size` is the type size, and everything scales with it. */
export function legendShapes(
  items: readonly LegendItem[],
  width: number,
  size: number,
  theme: Theme,
  measure: MeasureText,
): { shapes: Shape[]; height: number; lastRow: number; end: number } {
  const rowHeight = 1.55 * size;
  const shapes: Shape[] = [];
  let x = 0;
  let y = 0;
  let height = 0;
  for (const item of items) {
    const text = { kind: "text", y: 1.12 * size, text: item.label, size, fill: toHex(theme.text) } as const;
    const textWidth = measure(item.label, size);
    const barWidth = Math.max(4 * size, Math.min(9.5 * size, width - textWidth - 2 * size));
    const swatch = "top" in item ? barWidth + 1.5 * size : "line" in item ? 2 * size : 1.35 * size;
    if (x > 0 && x + swatch + textWidth > width) [x, y] = [0, height];
    const parts: Shape[] =
      "top" in item
        ? [
            { ...text, x: 0 },
            {
              kind: "group",
              x: textWidth + 0.8 * size,
              y: 0,
              shapes: colourBar(item, barWidth, size, theme),
            },
          ]
        : [...swatchShapes(item, size, rowHeight / 2), { ...text, x: swatch }];
    shapes.push({ kind: "group", x, y, shapes: parts });
    height = Math.max(height, y + ("top" in item ? 2.5 * size : rowHeight));
    x += swatch + textWidth + 1.1 * size;
  }
  return { shapes, height, lastRow: y, end: x };
}

function swatchShapes(item: Exclude<LegendItem, { top: number }>, size: number, y: number): Shape[] {
  if ("glyph" in item) {
    const drop = item.glyph === Glyph.triangle ? 0.12 * size : 0;
    return glyphShapes(item.glyph, size / 2, y + drop, (item.small ? 0.5 : 1.05) * size, item.colour);
  }
  if (item.arrow) {
    const [neck, half] = [0.9 * size, (item.line * size) / 24];
    const upper = [0, y - half, neck, y - half, neck, y - 3 * half];
    const lower = [neck, y + 3 * half, neck, y + half, 0, y + half];
    return [{ kind: "path", points: [...upper, 1.6 * size, y, ...lower], closed: true, fill: toHex(item.colour) }];
  }
  const dash = item.dashed ? [size / 3, size / 4] : undefined;
  return [
    {
      kind: "path",
      points: [0, y, 1.6 * size, y],
      stroke: toHex(item.colour),
      strokeWidth: (item.line * size) / 12,
      dash,
    },
  ];
}

function colourBar(
  { bottom = 0, top, root }: Extract<LegendItem, { top: number }>,
  width: number,
  size: number,
  theme: Theme,
): Shape[] {
  const steps = 48;
  // Each step runs under the next, so that no seam shows.
  const shapes: Shape[] = Array.from({ length: steps }, (_, i) => {
    const fill = toHex(scaleColour((i + 0.5) / steps, theme));
    return rectangle((i * width) / steps, 0.4 * size, (Math.min(2, steps - i) * width) / steps, 0.75 * size, { fill });
  });
  const round = root ? rootTicks(top) : scaleLinear([bottom, top], [0, 1]).ticks(top < 1000 ? 4 : 2);
  const crowded = ((round[1] - round[0]) / (top - bottom)) * width < 0.62 * size * figure(top).length;
  const ticks = round.filter((_, i) => root || !crowded || i % 2 === 0);
  for (const load of top - bottom < 1 ? ticks : ticks.filter(Number.isInteger)) {
    const x = shareOf({ top: top - bottom, root }, load - bottom) * width;
    shapes.push({
      kind: "path",
      points: [x, 1.15 * size, x, 1.4 * size],
      stroke: toHex(theme.muted),
      strokeWidth: size / 12,
    });
    shapes.push({
      kind: "text",
      x,
      y: 2.3 * size,
      text: figure(load),
      size: Math.max(0.9 * size, Math.min(size, 7)),
      anchor: "middle",
      fill: toHex(theme.muted),
    });
  }
  return shapes;
}
