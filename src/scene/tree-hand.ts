import { Vector3 } from "three";
import { isUnder } from "../core/dissemination/tree.ts";
import type { Carried } from "../figures/emphasis.ts";
import { type Position, positionAt } from "../figures/layout.ts";
import { bridge } from "../store/bridge.ts";
import { live } from "../store/live.ts";
import { usePage } from "../store/store.ts";
import type { Grip } from "./grips.ts";
import { useHand } from "./hand.ts";
import { nodeAt } from "./picking.ts";
import { stage } from "./stage.ts";

/** A broker in the hand, in either view. The tree changes only on release. */
export interface BrokerGrip {
  /** `parent` is −1 over no broker, and `point` is the pointer in latency space. */
  holdOver(parent: number, point?: Position): void;
  end(cancelled: boolean): void;
}

export function liftBroker(broker: number): BrokerGrip {
  // The optimiser carries on, so this is asked anew each time.
  const possible = (parent: number): boolean => {
    const { tree } = live.getState().picture ?? {};
    return parent < 0 || Boolean(tree && !isUnder(tree.parent, parent, broker));
  };
  let carried: Carried = { broker, parent: -1, possible: true };
  return {
    holdOver(over, point) {
      const parent = over === broker ? -1 : over;
      carried = { broker, parent, possible: possible(parent), point };
      useHand.setState({ carried });
      const dropTarget = live.getState().picture?.network.names[parent] ?? null;
      if (dropTarget !== usePage.getState().dropTarget) usePage.setState({ dropTarget });
    },
    end(cancelled) {
      const { parent } = carried;
      const isNew = parent >= 0 && live.getState().picture?.tree?.parent[broker] !== parent;
      if (!cancelled && isNew && possible(parent)) bridge.send({ type: "tree-hang", broker, parent });
      useHand.setState({ carried: null });
      usePage.setState({ dropTarget: null });
    },
  };
}

export function gripInSpace(broker: number): Grip {
  const { holdOver, end } = liftBroker(broker);
  return {
    follow(probe, scene) {
      const { camera } = stage.rig;
      const { width, height } = stage.pane;
      const { z } = new Vector3(...positionAt(scene.layout.nodes, broker)).project(camera);
      const point = new Vector3((2 * probe.x) / width - 1, 1 - (2 * probe.y) / height, z).unproject(camera);
      const inPane = probe.x >= 0 && probe.x <= width && probe.y >= 0 && probe.y <= height;
      holdOver(inPane ? nodeAt({ ...probe, reach: 2.5 * probe.reach }, scene, true) : -1, point.toArray());
    },
    end,
  };
}
