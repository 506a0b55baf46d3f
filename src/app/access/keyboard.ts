import { isUnpinned } from "../../core/circuits/circuit.ts";
import type { Picture } from "../../core/simulation/picture.ts";
import { stage } from "../../scene/stage.ts";
import { chooseDraftConsumer, extendDraft, select } from "../../store/actions.ts";
import { bridge } from "../../store/bridge.ts";
import { live } from "../../store/live.ts";
import { usePage } from "../../store/store.ts";
import { pressInTree } from "../tree/tree-keys.ts";
import { keepInSight, moveCamera } from "./camera-keys.ts";
import { pickUp, pullToward, putDown } from "./carry.ts";
import { positionOf, type Spot, useCursor } from "./cursor.ts";
import { say } from "./speech.ts";
import { type Direction, nextCircuit, nextService, nodeToward } from "./walk.ts";

const ARROWS: Record<string, Direction> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};
/** Of the pane's height. */
const STRIDE_SHARE = 0.12;

function goTo(spot: Spot): void {
  useCursor.setState({ spot });
  const at = positionOf(spot);
  if (at) keepInSight(at);
}

function goToService(service: number): void {
  if (service >= 0) goTo({ kind: "service", service });
  else say("There are no circuits.");
}

function nodeUnder({ host }: Picture, spot: Spot): number {
  return spot.kind === "node" ? spot.node : Math.max(0, host[spot.service]);
}

/** The spot as it was left if it is still there, else the selection, else the first service. Build needs a node. */
export function settleCursor(): Spot | null {
  const { picture } = live.getState();
  if (!picture) return null;
  const { selected, draft } = usePage.getState();
  let { spot } = useCursor.getState();
  if (spot && (spot.kind === "node" ? spot.node >= picture.network.names.length : !picture.status[spot.service])) {
    spot = null;
  }
  if (!spot && selected) {
    const start =
      selected.kind === "circuit" && (selected.operator ?? picture.wiring.circuit.indexOf(selected.circuit));
    spot = selected.kind === "circuit" ? { kind: "service", service: Number(start) } : selected;
  }
  if (!spot) {
    const service = nextService(picture, -1, 1);
    spot = service < 0 ? { kind: "node", node: picture.tree?.root ?? 0 } : { kind: "service", service };
  }
  if (draft && spot.kind !== "node") spot = { kind: "node", node: nodeUnder(picture, spot) };
  useCursor.setState({ spot });
  return spot;
}

function step(picture: Picture, spot: Spot, direction: Direction, far: boolean): void {
  const { held } = useCursor.getState();
  const [right, down] = direction;
  if (held?.how === "pull") pullToward(held, direction, far ? 4 : 1);
  else if (spot.kind === "service") {
    goToService(right ? nextService(picture, spot.service, right) : nextCircuit(picture, spot.service, down));
  } else {
    const { project, pane } = stage;
    const places = picture.network.names.map((_, node) => project(positionOf({ kind: "node", node }) ?? [0, 0, 0]));
    const node = nodeToward(places, spot.node, direction, far ? STRIDE_SHARE * pane.height : 0);
    if (node === spot.node) say("No node lies that way.");
    else goTo({ kind: "node", node });
    if (held?.how === "drag") bridge.send({ type: "drag", node });
  }
}

function choose(picture: Picture, spot: Spot, shift: boolean): void {
  const { draft } = usePage.getState();
  const node = nodeUnder(picture, spot);
  const circuit = spot.kind === "service" ? picture.wiring.circuit[spot.service] : -1;
  if (draft && shift) chooseDraftConsumer();
  else if (draft) extendDraft(node);
  else if (spot.kind === "node" || circuit < 0) select({ kind: "node", node });
  else
    select({
      kind: "circuit",
      circuit,
      ...(isUnpinned(picture.wiring.role[spot.service]) && { operator: spot.service }),
    });
  if (!draft) say("Selected. Its details are in the panel.");
}

/** Acts on a key pressed in the scene. Returns false for one that is left to the page. */
export function pressInScene(key: string, shift: boolean): boolean {
  const { picture } = live.getState();
  const spot = settleCursor();
  if (!picture || !spot) return false;
  const { held } = useCursor.getState();
  const inTree = picture.tree && pressInTree(picture.tree, nodeUnder(picture, spot), key);
  if (inTree !== null) {
    if (inTree !== nodeUnder(picture, spot)) goTo({ kind: "node", node: inTree });
  } else if (ARROWS[key]) step(picture, spot, ARROWS[key], shift);
  else if (held && ["enter", "m", "escape"].includes(key)) putDown(key !== "escape");
  else if (held) return moveCamera(key, shift);
  else if (key === "enter") choose(picture, spot, shift);
  else if (key === "n") goTo({ kind: "node", node: nodeUnder(picture, spot) });
  else if (usePage.getState().draft || (key !== "c" && key !== "m")) return moveCamera(key, shift);
  else {
    const here = (service: number): boolean => picture.host[service] === nodeUnder(picture, spot);
    const service = spot.kind === "service" ? spot.service : nextService(picture, -1, 1, here);
    if (key === "c") goToService(service < 0 ? nextService(picture, -1, 1) : service);
    else if (service < 0) say("Nothing runs on this node.");
    else pickUp(picture, service);
  }
  return true;
}
