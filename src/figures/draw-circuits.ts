import { isUnpinned, Role } from "../core/circuits/circuit.ts";
import { Status } from "../core/circuits/web.ts";
import type { Pull } from "../core/simulation/mechanism.ts";
import type { Picture } from "../core/simulation/picture.ts";
import { suspendedColour } from "./draw-conditions.ts";
import { drawMeasurement } from "./draw-measurement.ts";
import { nodeSize } from "./draw-network.ts";
import { drawWhyHere } from "./draw-why-here.ts";
import { ANY_SIDE, Glyph, type Layer, Pen } from "./drawing.ts";
import { eased } from "./easing.ts";
import type { Emphasis, Migration } from "./emphasis.ts";
import { between, type Layout, type Position, positionAt, toScene } from "./layout.ts";
import { drawForces, drawRelief } from "./mechanism/draw-mechanism.ts";
import { termsOf } from "./mechanism/terms.ts";
import type { Colour, Theme } from "./palette.ts";
import { drawTraffic } from "./protocol/draw-traffic.ts";

/** Up to this many circuits are all drawn in full. */
export const FULL_CIRCUITS = 12;
/** Past this many, only the first ones show their springs: more would be a hairball. */
export const SPRUNG_CIRCUITS = 40;

export interface SpaceScene {
  picture: Picture;
  layout: Layout;
  theme: Theme;
  emphasis: Emphasis;
  /** By service. */
  migrations: ReadonlyMap<number, Migration>;
}

export const ROLE_GLYPHS: Record<Role, Glyph> = {
  [Role.producer]: Glyph.triangle,
  [Role.operator]: Glyph.diamond,
  [Role.consumer]: Glyph.square,
  [Role.pinned]: Glyph.diamond,
  [Role.multicast]: Glyph.hexagon,
};

export function roleColour(role: number, theme: Theme): Colour {
  if (role === Role.producer) return theme.producer;
  if (role === Role.multicast) return theme.multicast;
  return role === Role.consumer ? theme.consumer : theme.operator;
}

export function serviceColour({ status, wiring }: Picture, service: number, theme: Theme): Colour {
  return status[service] === Status.suspended ? suspendedColour(theme) : roleColour(wiring.role[service], theme);
}

export function circuitCount({ summary }: Pick<Picture, "summary">): number {
  return summary.metrics.placed + summary.metrics.rejected + summary.metrics.suspended + summary.arriving;
}

function hostPosition({ picture, layout, migrations }: SpaceScene, service: number): Position {
  const host = positionAt(layout.nodes, picture.host[service]);
  const migration = migrations.get(service);
  return migration ? between(positionAt(layout.nodes, migration.from), host, eased(2 * migration.age)) : host;
}

/** Pinned services stand on their nodes, and operators where their springs have them. */
export function servicePosition(scene: SpaceScene, service: number): Position {
  const { picture, layout } = scene;
  if (!isUnpinned(picture.wiring.role[service])) return positionAt(layout.nodes, picture.host[service]);
  if (!picture.summary.usesSprings && picture.host[service] >= 0) return hostPosition(scene, service);
  return toScene(picture.position, picture.wiring.leader[service], layout.level);
}

/** 1 for each service that is drawn in full, with the shared services that its circuit runs on. */
export function inFull({ picture, emphasis }: SpaceScene): Uint8Array {
  const { circuit, leader, from, to, role } = picture.wiring;
  const full = new Uint8Array(circuit.length);
  if (emphasis.circuits.size === 0 && circuitCount(picture) <= FULL_CIRCUITS) return full.fill(1);
  if (emphasis.circuits.size === 0 && emphasis.hovered === null) return full;
  for (let service = 0, chosen = false; service < circuit.length; service++) {
    // A circuit's services are consecutive, which saves most of the look-ups.
    if (service === 0 || circuit[service] !== circuit[service - 1]) {
      chosen =
        circuit[service] >= 0 && (circuit[service] === emphasis.hovered || emphasis.circuits.has(circuit[service]));
    }
    if (chosen) full[service] = full[leader[service]] = 1;
  }
  for (let spring = 0; spring < to.length; spring++) {
    if (full[to[spring]] && role[from[spring]] === Role.multicast) full[from[spring]] = 1;
  }
  return full;
}

/** Whether a service is there to be drawn. One that reuses another's operator is drawn as that. */
export function isDrawn({ status, wiring }: Picture, service: number): boolean {
  return status[service] !== Status.absent && wiring.leader[service] === service;
}

/** Calls `visit` for each spring that is drawn. A multicast service's input belongs to circuit −1. */
export function eachSpring(
  { picture }: SpaceScene,
  full: Uint8Array,
  visit: (spring: number, circuit: number) => void,
): void {
  const { from, to, circuit } = picture.wiring;
  const fed = new Set<number>();
  let sprung = 0;
  let previous = -1;
  for (let spring = 0; spring < to.length; spring++) {
    const owner = circuit[to[spring]];
    if (owner < 0 || !isDrawn(picture, to[spring])) continue;
    if (owner !== previous) sprung++;
    previous = owner;
    if (!full[to[spring]] && sprung > SPRUNG_CIRCUITS) continue;
    visit(spring, owner);
    if (circuit[from[spring]] < 0) fed.add(from[spring]);
  }
  for (let spring = 0; fed.size > 0 && spring < to.length; spring++) if (fed.has(to[spring])) visit(spring, -1);
}

/** Draws the receding circuits on `back` and those in full on `front`. */
export function drawCircuits(back: Layer, front: Layer, scene: SpaceScene): void {
  const { picture, layout, theme, emphasis } = scene;
  const full = inFull(scene);
  // The shaded nodes need the stage to themselves.
  if (emphasis.why) drawWhyHere(back, front, emphasis.why, layout, theme);
  else drawCrowd(back, scene, full);
  const { explained } = emphasis;
  const terms = explained ? termsOf(explained.mechanism, theme) : [];
  const tints = terms.flatMap(({ pulls, colour }) => pulls.map((pull) => ({ ...pull, colour })));
  drawSprings(back, front, scene, full, new Map(tints.map((tint) => [tint.spring, tint])));
  if (explained) drawForces(back, front, scene, explained);
  drawTrails(back, front, scene, full);
  for (const node of emphasis.nodes) front.mark(positionAt(layout.nodes, node), 26, Glyph.ring, theme.text);
  const inks = new Map(tints.map(({ neighbour, colour }) => [neighbour, colour]));
  // Suspended services first and operators last, so that what runs on a shared node is still seen.
  const turnOf = (service: number): number =>
    picture.status[service] === Status.suspended ? 0 : isUnpinned(picture.wiring.role[service]) ? 2 : 1;
  const due: number[] = [];
  for (let service = full.indexOf(1); service >= 0; service = full.indexOf(1, service + 1)) {
    if (picture.status[service] !== Status.absent) due.push(service);
  }
  for (const service of due.sort((a, b) => turnOf(a) - turnOf(b))) drawInFull(front, scene, service, inks.get(service));
  if (explained?.relief) drawRelief(back, front, scene, explained.relief);
  for (const node of emphasis.draft) front.mark(positionAt(layout.nodes, node), 16, Glyph.triangle, theme.producer);
  drawTraffic(back, front, scene);
  drawMeasurement(front, scene);
}

/** A spring of the explained operator, in the colour of its arrow. */
type Tint = Pull & { colour: Colour };

function drawSprings(back: Layer, front: Layer, scene: SpaceScene, lit: Uint8Array, tints: Map<number, Tint>): void {
  const { picture, layout, theme, emphasis } = scene;
  const { from, to, rate } = picture.wiring;
  let fastest = 0;
  for (let spring = 0; spring < rate.length; spring++) {
    if (rate[spring] > fastest && picture.status[to[spring]] !== Status.absent) fastest = rate[spring];
  }
  // 1.2 px for each KB/s, unless that would make the thickest spring too thick or too thin.
  const perRate = Math.min(8, Math.max(2.4, 1.2 * fastest)) / (fastest || 1);
  const receding = (emphasis.circuits.size > 0 ? 0.6 : 1) * (circuitCount(picture) > SPRUNG_CIRCUITS ? 0.16 : 0.28);
  const operator = emphasis.explained && toScene(emphasis.explained.mechanism.at, 0, layout.level);
  for (const { at, rate, neighbour, colour } of operator ? tints.values() : []) {
    // A spring pulls towards the coordinate, which is at the foot of its node's stalk.
    const foot = toScene(at, 0, layout.level);
    front.stroke(operator ?? foot, foot, Math.max(0.7, perRate * rate), colour, 0.45);
    front.stroke(foot, servicePosition(scene, neighbour), 1.2, colour, 0.8, Pen.dashed);
  }
  eachSpring(scene, lit, (spring) => {
    const full = lit[to[spring]];
    if (tints.has(spring) || (!full && (emphasis.why || operator))) return;
    const rejected = picture.status[to[spring]] === Status.rejected;
    const colour = rejected ? theme.alarm : serviceColour(picture, from[spring], theme);
    const width = Math.max(0.7, perRate * rate[spring] * (full ? 1 : 0.5));
    const alpha = full ? (operator ? 0.2 : rejected ? 0.45 : 0.9) : receding;
    (full ? front : back).stroke(
      servicePosition(scene, from[spring]),
      servicePosition(scene, to[spring]),
      width,
      colour,
      alpha,
    );
  });
}

/** The services of the receding circuits: small, and one pin for each node however many circuits use it. */
function drawCrowd(layer: Layer, scene: SpaceScene, full: Uint8Array): void {
  const { picture, layout, theme, emphasis } = scene;
  const { status, host, wiring } = picture;
  const circuits = circuitCount(picture);
  const size = Math.max(1.4 * nodeSize(layout.nodes.length / 3), Math.min(10, 22 / circuits ** 0.24));
  const alpha = emphasis.circuits.size > 0 ? 0.45 : 0.85;
  // Resting points crowd into the middle, where they must not hide the nodes.
  const thinning = Math.min(1, Math.max(0.5, (100 / circuits) ** 0.3));
  const drawn = new Uint8Array(layout.nodes.length / 3);
  // A pin is grey only if no running circuit uses its node.
  const running = new Uint8Array(drawn.length);
  for (let service = 0; picture.summary.metrics.suspended > 0 && service < status.length; service++) {
    if (status[service] === Status.placed && !isUnpinned(wiring.role[service])) running[host[service]] = 1;
  }
  for (let service = 0; service < status.length; service++) {
    const role = wiring.role[service] as Role;
    if (full[service] || !isDrawn(picture, service)) continue;
    if (!isUnpinned(role)) {
      if (drawn[host[service]] || (running[host[service]] && status[service] === Status.suspended)) continue;
      drawn[host[service]] = 1;
    }
    const rejected = status[service] === Status.rejected && isUnpinned(role);
    const glyph = rejected ? Glyph.cross : ROLE_GLYPHS[role];
    const colour = rejected ? theme.alarm : serviceColour(picture, service, theme);
    const thin = !isUnpinned(role) || rejected ? 1 : thinning;
    layer.mark(servicePosition(scene, service), size * Math.sqrt(thin), glyph, colour, alpha * thin);
  }
}

function drawTrails(back: Layer, front: Layer, scene: SpaceScene, full: Uint8Array): void {
  const { picture, layout, theme, migrations } = scene;
  const crowded = Math.min(1, 6 / Math.sqrt(migrations.size));
  for (const [service, migration] of migrations) {
    if (picture.host[service] !== migration.to) continue;
    const head = hostPosition(scene, service);
    const tail = between(positionAt(layout.nodes, migration.from), head, migration.age ** 2);
    const fading = 1 - migration.age;
    if (full[service]) front.stroke(tail, head, 5, theme.operator, 0.6 * fading);
    else {
      back.stroke(tail, head, 1.4, theme.operator, 0.7 * crowded * fading);
      back.mark(head, 5, Glyph.dot, theme.operator, fading);
    }
  }
}

function drawInFull(layer: Layer, scene: SpaceScene, service: number, tint?: Colour): void {
  const { picture, layout, theme, emphasis } = scene;
  const role = picture.wiring.role[service] as Role;
  const at = servicePosition(scene, service);
  if (isUnpinned(role) && picture.host[service] >= 0 && picture.summary.usesSprings) {
    const host = hostPosition(scene, service);
    layer.stroke(at, host, 1.3, theme.text, 0.85, Pen.dashed);
    layer.mark(host, 15, Glyph.ring, roleColour(role, theme));
  }
  const name = emphasis.names.get(service);
  if (name !== undefined) {
    layer.labels.push({ at, text: name, colour: tint ?? theme.text, sides: ANY_SIDE, gap: 11, bold: true });
    // A line down to the ground tells near from far.
    if (!layout.flat) layer.stroke(at, [at[0], layout.groundY, at[2]], 0.8, theme.muted, 0.4);
    if (!layout.flat) layer.mark([at[0], layout.groundY, at[2]], 3.5, Glyph.dot, theme.muted, 0.6);
  }
  if (picture.status[service] === Status.rejected && isUnpinned(role)) layer.mark(at, 16, Glyph.cross, theme.alarm);
  else
    layer.mark(at, role === Role.operator ? 18 : 16, ROLE_GLYPHS[role], tint ?? serviceColour(picture, service, theme));
}
