import { drawTreeInSpace } from "../figures/tree/tree-in-space.ts";
import { gripInSpace } from "./tree-hand.ts";
import { Swings } from "./tree-swings.ts";

/** What the stage needs for a tree. It loads when the first one is shown. */
export const treeKit = { draw: drawTreeInSpace, grip: gripInSpace, swings: new Swings() };

export type TreeKit = typeof treeKit;
