import { drawTreeInSpace } from "./tree/tree-in-space.ts";
import { ViewLayers } from "./view-layers.ts";

/** The layers of any picture. The live scene starts without the tree's code, and loads it when it is needed. */
export class Drawings extends ViewLayers {
  override drawTree = drawTreeInSpace;
}
