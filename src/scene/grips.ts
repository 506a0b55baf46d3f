import { Plane, Raycaster, Vector2, Vector3 } from "three";
import { isUnpinned } from "../core/circuits/circuit.ts";
import { byAxis } from "../core/space/space.ts";
import { toScene } from "../figures/layout.ts";
import type { SpaceScene } from "../figures/space-scene.ts";
import { select, setExplain } from "../store/actions.ts";
import { bridge } from "../store/bridge.ts";
import { usePage } from "../store/store.ts";
import { useHand } from "./hand.ts";
import { nodeAt, type Probe } from "./picking.ts";
import { stage } from "./stage.ts";

/** A service in the user's hand. */
export interface Grip {
  follow(probe: Probe, scene: SpaceScene): void;
  end(cancelled: boolean): void;
}

export function grip(service: number, scene: SpaceScene): Grip {
  const { wiring, summary } = scene.picture;
  if (!isUnpinned(wiring.role[service])) return repin(service, wiring.circuit[service]);
  return summary.usesSprings ? pull(service, scene) : move(service, scene);
}

/** Calls `reach` whenever another node is the nearest to the pointer. */
function fromNodeToNode(reach: (node: number) => void): Grip["follow"] {
  let last = -1;
  return (probe, scene) => {
    const node = nodeAt({ ...probe, reach: Number.POSITIVE_INFINITY }, scene);
    if (node === last || node < 0) return;
    last = node;
    reach(node);
    usePage.setState({ dropTarget: scene.picture.network.names[node] });
  };
}

function isSelected(circuit: number): boolean {
  const { selected } = usePage.getState();
  return selected?.kind === "circuit" && selected.circuit === circuit;
}

function repin(service: number, circuit: number): Grip {
  bridge.send({ type: "grab", service, alone: isSelected(circuit) });
  return {
    follow: fromNodeToNode((node) => bridge.send({ type: "drag", node })),
    end: (cancelled) => bridge.send({ type: cancelled ? "cancel-drag" : "drop" }),
  };
}

function move(service: number, { picture }: SpaceScene): Grip {
  const [circuit, home] = [picture.wiring.circuit[service], picture.host[service]];
  if (!isSelected(circuit)) select({ kind: "circuit", circuit });
  useHand.setState({ doing: "move" });
  return {
    follow: fromNodeToNode((node) => bridge.send({ type: "move", service, node })),
    end(cancelled) {
      if (cancelled && home >= 0) bridge.send({ type: "move", service, node: home });
      useHand.setState({ doing: null });
    },
  };
}

/** Along the ground where operators lie on it, and otherwise in the plane that faces the camera. */
function pull(service: number, { picture, layout }: SpaceScene): Grip {
  const { camera } = stage.rig;
  const start = byAxis((axis) => picture.position[3 * picture.wiring.leader[service] + axis]);
  const onGround = layout.level || picture.space.dimensions === 2;
  const plane = new Plane().setFromNormalAndCoplanarPoint(
    onGround ? new Vector3(0, 1, 0) : camera.getWorldDirection(new Vector3()),
    new Vector3(...toScene(start, 0, onGround)),
  );
  const caster = new Raycaster();
  select({ kind: "circuit", circuit: picture.wiring.circuit[service], operator: service });
  setExplain("springs");
  useHand.setState({ doing: "pull" });
  return {
    follow({ x, y }) {
      camera.updateMatrixWorld();
      caster.setFromCamera(new Vector2((2 * x) / stage.pane.width - 1, 1 - (2 * y) / stage.pane.height), camera);
      const hit = caster.ray.intersectPlane(plane, new Vector3());
      if (hit) bridge.send({ type: "pull", service, point: [hit.x, hit.z, onGround ? start[2] : hit.y] });
    },
    end() {
      bridge.send({ type: "let-go" });
      useHand.setState({ doing: null });
    },
  };
}
