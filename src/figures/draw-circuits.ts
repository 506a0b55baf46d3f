import { Role } from "../core/circuits/circuit.ts";
import { Status } from "../core/circuits/web.ts";
import type { Picture } from "../core/simulation/picture.ts";
import { nodeSize } from "./draw-network.ts";
import { ANY_SIDE, Glyph, type Layer, Pen } from "./drawing.ts";
import type { Emphasis, Migration } from "./emphasis.ts";
import { type Layout, type Position, positionAt, toScene } from "./layout.ts";
import type { Colour, Theme } from "./palette.ts";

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
};

export function roleColour(role: number, theme: Theme): Colour {
  if (role === Role.producer) return theme.producer;
  return role === Role.consumer ? theme.consumer : theme.operator;
}

function isPinned(role: number): boolean {
  return role === Role.producer || role === Role.consumer || role === Role.pinned;
}

export function circuitCount({ summary }: Pick<Picture, "summary">): number {
  return summary.metrics.placed + summary.metrics.rejected + summary.arriving;
}

function between(from: Position, to: Position, share: number): Position {
  return [
    from[0] + share * (to[0] - from[0]),
    from[1] + share * (to[1] - from[1]),
    from[2] + share * (to[2] - from[2]),
  ];
}

function travelled({ age }: Migration): number {
  const share = Math.min(1, 2 * age);
  return share * share * (3 - 2 * share);
}

function hostPosition({ picture, layout, migrations }: SpaceScene, service: number): Position {
  const host = positionAt(layout.nodes, picture.host[service]);
  const migration = migrations.get(service);
  return migration ? between(positionAt(layout.nodes, migration.from), host, travelled(migration)) : host;
}

/** Pinned services stand on their nodes, and operators where their springs have them. */
export function servicePosition(scene: SpaceScene, service: number): Position {
  const { picture, layout } = scene;
  if (isPinned(picture.wiring.role[service])) return positionAt(layout.nodes, picture.host[service]);
  if (!picture.summary.usesSprings && picture.host[service] >= 0) return hostPosition(scene, service);
  return toScene(picture.position, service, layout.flat);
}

/** Whether a circuit is drawn in full. */
export function inFull({ picture, emphasis }: SpaceScene): (circuit: number) => boolean {
  if (emphasis.circuits.size === 0 && circuitCount(picture) <= FULL_CIRCUITS) return () => true;
  return (circuit) => circuit === emphasis.hovered || emphasis.circuits.has(circuit);
}

/** Calls `visit` for each spring that is drawn. */
export function eachSpring(scene: SpaceScene, visit: (spring: number, circuit: number, full: boolean) => void): void {
  const { wiring, status } = scene.picture;
  const full = inFull(scene);
  let sprung = 0;
  let previous = -1;
  for (let spring = 0; spring < wiring.to.length; spring++) {
    if (status[wiring.to[spring]] === Status.absent) continue;
    const circuit = wiring.circuit[wiring.to[spring]];
    if (circuit !== previous) sprung++;
    previous = circuit;
    if (full(circuit)) visit(spring, circuit, true);
    else if (sprung <= SPRUNG_CIRCUITS) visit(spring, circuit, false);
  }
}

/** Draws the receding circuits on `back` and those in full on `front`. */
export function drawCircuits(back: Layer, front: Layer, scene: SpaceScene): void {
  drawSprings(back, front, scene);
  drawCrowd(back, scene);
  drawTrails(back, front, scene);
  const { picture, layout, theme, emphasis } = scene;
  const full = inFull(scene);
  const services: number[] = [];
  for (let service = 0; service < picture.status.length; service++) {
    if (picture.status[service] !== Status.absent && full(picture.wiring.circuit[service])) services.push(service);
  }
  for (const node of emphasis.nodes) front.mark(positionAt(layout.nodes, node), 26, Glyph.ring, theme.text);
  for (const service of services) drawInFull(front, scene, service);
  for (const node of emphasis.draft) front.mark(positionAt(layout.nodes, node), 16, Glyph.triangle, theme.producer);
}

function drawSprings(back: Layer, front: Layer, scene: SpaceScene): void {
  const { picture, theme, emphasis } = scene;
  const { from, to, rate, role } = picture.wiring;
  let fastest = 0;
  for (let spring = 0; spring < rate.length; spring++) {
    if (rate[spring] > fastest && picture.status[to[spring]] !== Status.absent) fastest = rate[spring];
  }
  // 1.2 px for each KB/s, unless that would make the thickest spring too thick or too thin.
  const perRate = Math.min(8, Math.max(2.4, 1.2 * fastest)) / (fastest || 1);
  const receding = (emphasis.circuits.size > 0 ? 0.6 : 1) * (circuitCount(picture) > SPRUNG_CIRCUITS ? 0.16 : 0.28);
  eachSpring(scene, (spring, _, full) => {
    const rejected = picture.status[to[spring]] === Status.rejected;
    const colour = rejected ? theme.alarm : roleColour(role[from[spring]], theme);
    const width = Math.max(0.7, perRate * rate[spring] * (full ? 1 : 0.5));
    const alpha = full ? (rejected ? 0.45 : 0.9) : receding;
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
function drawCrowd(layer: Layer, scene: SpaceScene): void {
  const { picture, layout, theme, emphasis } = scene;
  const { status, host, wiring } = picture;
  const full = inFull(scene);
  const circuits = circuitCount(picture);
  const size = Math.max(1.4 * nodeSize(layout.nodes.length / 3), Math.min(10, 22 / circuits ** 0.24));
  const alpha = emphasis.circuits.size > 0 ? 0.45 : 0.85;
  // Resting points crowd into the middle, where they must not hide the nodes.
  const thinning = Math.min(1, Math.max(0.5, (100 / circuits) ** 0.3));
  const drawn = new Uint8Array(layout.nodes.length / 3);
  for (let service = 0; service < status.length; service++) {
    const role = wiring.role[service] as Role;
    if (status[service] === Status.absent || full(wiring.circuit[service])) continue;
    if (isPinned(role)) {
      if (drawn[host[service]]) continue;
      drawn[host[service]] = 1;
    }
    const rejected = status[service] === Status.rejected && !isPinned(role);
    const glyph = rejected ? Glyph.cross : ROLE_GLYPHS[role];
    const colour = rejected ? theme.alarm : roleColour(role, theme);
    const thin = isPinned(role) || rejected ? 1 : thinning;
    layer.mark(servicePosition(scene, service), size * Math.sqrt(thin), glyph, colour, alpha * thin);
  }
}

function drawTrails(back: Layer, front: Layer, scene: SpaceScene): void {
  const { picture, layout, theme, migrations } = scene;
  const full = inFull(scene);
  const crowded = Math.min(1, 6 / Math.sqrt(migrations.size));
  for (const [service, migration] of migrations) {
    if (picture.host[service] !== migration.to) continue;
    const head = hostPosition(scene, service);
    const tail = between(positionAt(layout.nodes, migration.from), head, migration.age ** 2);
    const fading = 1 - migration.age;
    if (full(picture.wiring.circuit[service])) front.stroke(tail, head, 5, theme.operator, 0.6 * fading);
    else {
      back.stroke(tail, head, 1.4, theme.operator, 0.7 * crowded * fading);
      back.mark(head, 5, Glyph.dot, theme.operator, fading);
    }
  }
}

function drawInFull(layer: Layer, scene: SpaceScene, service: number): void {
  const { picture, layout, theme, emphasis } = scene;
  const role = picture.wiring.role[service] as Role;
  const at = servicePosition(scene, service);
  if (!isPinned(role) && picture.host[service] >= 0 && picture.summary.usesSprings) {
    const host = hostPosition(scene, service);
    layer.stroke(at, host, 1.3, theme.text, 0.85, Pen.dashed);
    layer.mark(host, 15, Glyph.ring, theme.operator);
  }
  const name = emphasis.names.get(service);
  if (name !== undefined) {
    layer.labels.push({ at, text: name, colour: theme.text, sides: ANY_SIDE, gap: 11, bold: true });
    // A line down to the ground tells near from far.
    if (!layout.flat) layer.stroke(at, [at[0], layout.groundY, at[2]], 0.8, theme.muted, 0.4);
    if (!layout.flat) layer.mark([at[0], layout.groundY, at[2]], 3.5, Glyph.dot, theme.muted, 0.6);
  }
  if (picture.status[service] === Status.rejected && !isPinned(role)) layer.mark(at, 16, Glyph.cross, theme.alarm);
  else layer.mark(at, role === Role.operator ? 18 : 16, ROLE_GLYPHS[role], roleColour(role, theme));
}
