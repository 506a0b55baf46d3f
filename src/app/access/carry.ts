import { isUnpinned } from "../../core/circuits/circuit.ts";
import type { Picture } from "../../core/simulation/picture.ts";
import type { Point } from "../../core/space/space.ts";
import { stage } from "../../scene/stage.ts";
import { bridge } from "../../store/bridge.ts";
import { live } from "../../store/live.ts";
import { usePage } from "../../store/store.ts";
import { type Held, useCursor } from "./cursor.ts";
import { say } from "./speech.ts";
import type { Direction } from "./walk.ts";

/** Of the ground's radius, for each press. */
const PULL_SHARE = 0.05;

export function pickUp({ wiring, host, position, summary, space }: Picture, service: number): void {
  const onNode = { kind: "node", node: host[service] } as const;
  if (!isUnpinned(wiring.role[service])) {
    const { selected } = usePage.getState();
    const alone = selected?.kind === "circuit" && selected.circuit === wiring.circuit[service];
    bridge.send({ type: "grab", service, alone });
    useCursor.setState({ held: { how: "drag", service }, spot: onNode });
  } else if (summary.usesSprings && space.progress === 1) {
    const at = 3 * wiring.leader[service];
    const point: Point = [position[at], position[at + 1], position[at + 2]];
    bridge.send({ type: "pull", service, point });
    useCursor.setState({ held: { how: "pull", service, point } });
  } else if (onNode.node >= 0) useCursor.setState({ held: { how: "move", service }, spot: onNode });
  const { held } = useCursor.getState();
  say(held ? "Picked up. Arrows move it, and Enter lets go." : "It is not running yet, so it cannot be moved.");
}

/** Along the ground, in the direction that the arrow has on screen. */
export function pullToward(held: Held & { how: "pull" }, [right, down]: Direction, steps: number): void {
  const { azimuth } = stage.rig.view;
  const [sin, cos] = [Math.sin(azimuth), Math.cos(azimuth)];
  const ms = steps * PULL_SHARE * (stage.scene?.layout.radius ?? 0);
  const [x, y, z] = held.point;
  const point: Point = [x + ms * (right * cos + down * sin), y + ms * (down * cos - right * sin), z];
  bridge.send({ type: "pull", service: held.service, point });
  useCursor.setState({ held: { ...held, point } });
}

export function putDown(keep: boolean): void {
  const { held, spot } = useCursor.getState();
  if (!held) return;
  const { how, service } = held;
  useCursor.setState({ held: null, spot: { kind: "service", service } });
  if (how === "pull") bridge.send({ type: "let-go" });
  else if (how === "drag") bridge.send({ type: keep ? "drop" : "cancel-drag" });
  else if (keep && spot?.kind === "node") void moveOperator(service, spot.node);
  if (how === "pull" || !keep) say(how === "pull" ? "Let go." : "Cancelled.");
}

async function moveOperator(service: number, node: number): Promise<void> {
  bridge.send({ type: "move", service, node });
  await bridge.caughtUp();
  const { picture } = live.getState();
  if (picture && picture.host[service] !== node) say(`Node ${picture.network.names[node]} has no room for it.`);
}
