import { type FigureSpec, panesShowing } from "../../figures/paper/figure-spec.ts";
import type { SavedView } from "../scenario/saved-view.ts";

/** The scene as the figure shows it, which is how it reopens. `otherwise` has what the figure may leave unsaid. */
export function viewOfSpec(
  spec: FigureSpec,
  ofTree: boolean,
  otherwise: Pick<SavedView, "title" | "panes" | "camera">,
): SavedView {
  const { flat, showLinks, showStress, loadIsUp, onWorld, circuit } = spec;
  const panes = panesShowing(spec.panels, ofTree) ?? otherwise.panes;
  const camera = "target" in spec.camera ? spec.camera : otherwise.camera;
  const selected = circuit === null ? null : { circuit };
  return { title: otherwise.title, panes, flat, showLinks, showStress, loadIsUp, onWorld, camera, selected };
}
