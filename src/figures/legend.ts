import type { Picture } from "../core/simulation/picture.ts";
import type { WhyHere } from "../core/simulation/why-here.ts";
import type { Space } from "../core/space/space.ts";
import { conditionsKey } from "./draw-conditions.ts";
import { measurementKey } from "./draw-measurement.ts";
import { stressTop } from "./draw-network.ts";
import { usageRange } from "./draw-why-here.ts";
import { Glyph } from "./drawing.ts";
import type { Explained } from "./mechanism/draw-mechanism.ts";
import { mechanismKey } from "./mechanism/mechanism-key.ts";
import { figure } from "./numbers.ts";
import type { Colour, Theme } from "./palette.ts";
import { trafficKey } from "./protocol/draw-traffic.ts";
import { circuitCount, SPRUNG_CIRCUITS } from "./space-scene.ts";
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
