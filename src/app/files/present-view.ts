import type { SavedView } from "../../formats/scenario/saved-view.ts";
import { stage } from "../../scene/stage.ts";
import { usePage } from "../../store/store.ts";

export function presentView(): SavedView {
  const { source, view, flat, showLinks, showStress, loadIsUp, onWorld, selectedDetails: details } = usePage.getState();
  return {
    title: source,
    panes: view,
    flat,
    showLinks,
    showStress,
    loadIsUp,
    onWorld,
    camera: stage.rig.follows ? null : stage.rig.view,
    selected:
      details?.kind === "circuit" ? { circuit: details.id } : details?.kind === "node" ? { node: details.name } : null,
  };
}
