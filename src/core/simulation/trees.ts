import { Dissemination, type Ground } from "../dissemination/dissemination.ts";
import { plant, setUpOf } from "../dissemination/plant.ts";
import { type TreeFrame, treeFrame } from "../dissemination/tree-frame.ts";
import { DEFAULT_TREE, type TreeSetUp } from "../dissemination/tree-state.ts";
import { setProtocol } from "./protocol.ts";
import type { World } from "./world.ts";

/* The trees workspace. While it is on, the circuits wait as they are, and the steps go to the tree. */

function groundOf({ network, weather, state }: World): Ground {
  return { network, weather, seed: state.seed };
}

/** The tree, on or not, as the network now leaves it. Null if there has never been one. */
export function treeOf(world: World): Dissemination | null {
  const { tree } = world.state;
  if (tree && world.dissemination?.state !== tree) world.dissemination = new Dissemination(tree, groundOf(world));
  return tree && world.dissemination;
}

export function shownTree(world: World): Dissemination | null {
  return world.state.treeIsOn ? treeOf(world) : null;
}

export function plantTree(world: World, setUp: TreeSetUp): void {
  world.dissemination = plant(setUp, groundOf(world), world.groundwork.nodeOf(world.base));
  world.state.tree = world.dissemination.state;
  world.state.treeIsOn = setUp.on;
}

export function switchTree(world: World, on: boolean): void {
  if (on && !world.state.tree) plantTree(world, DEFAULT_TREE);
  if (on && world.state.protocol.on) setProtocol(world, { on: false });
  world.state.treeIsOn = on;
}

/** Has the tree repair itself after a change of conditions. */
export function shakeTree(world: World): void {
  treeOf(world)?.stand(groundOf(world));
}

/** The same brokers, clients and settings, to grow again from a random tree. */
export function seedlingOf(world: World): TreeSetUp | undefined {
  const tree = treeOf(world);
  return tree ? { ...setUpOf(tree, world.state.treeIsOn), grown: undefined } : undefined;
}

const frames = new WeakMap<Dissemination, { revision: number; frame: TreeFrame }>();

/** The same object until the tree changes. */
export function treeFrameOf(tree: Dissemination): TreeFrame {
  const known = frames.get(tree);
  const frame = known?.revision === tree.revision ? known.frame : treeFrame(tree);
  frames.set(tree, { revision: tree.revision, frame });
  return frame;
}
