import { ABSENT } from "../../core/dissemination/tree.ts";
import type { TreeFrame } from "../../core/dissemination/tree-frame.ts";
import { bridge } from "../../store/bridge.ts";
import { useCursor } from "../access/cursor.ts";
import { say } from "../access/speech.ts";
import { whyNotUnder } from "./hanging.ts";

/** Returns the node that the cursor goes to, or null for a key that is not the tree's. */
export function pressInTree({ parent, root }: TreeFrame, node: number, key: string): number | null {
  const { carried } = useCursor.getState();
  const stay = (words: string): number => {
    say(words);
    return node;
  };
  if (carried !== null && ["enter", "m", "escape"].includes(key)) {
    const refusal = key !== "escape" && whyNotUnder(carried, node);
    if (refusal) return stay(refusal);
    useCursor.setState({ carried: null });
    if (key !== "escape") bridge.send({ type: "tree-hang", broker: carried, parent: node });
    return stay(key === "escape" ? "Left where it was." : "Moved under this broker.");
  }
  if (key === "r") return root;
  if (!["u", "c", "n", "m"].includes(key)) return null;
  if (parent[node] === ABSENT) return stay("This node is not a broker. R goes to the root.");
  if (key === "c") return parent.includes(node) ? parent.indexOf(node) : stay("It has no children.");
  if (node === root) return stay("This is the root.");
  if (key === "u") return parent[node];
  if (key === "m") {
    useCursor.setState({ carried: node });
    return stay("Picked up. Go to its new parent, and press Enter.");
  }
  const later = parent.indexOf(parent[node], node + 1);
  const sibling = later < 0 ? parent.indexOf(parent[node]) : later;
  return sibling === node ? stay("It has no siblings.") : sibling;
}
