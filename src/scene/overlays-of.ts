import type { Picture } from "../core/simulation/picture.ts";
import type { Overlays } from "../figures/legend.ts";
import type { PageState } from "../store/store.ts";

/** The overlays that are asked for and that this picture can have. */
export function overlaysOf(
  page: Pick<PageState, "showStress" | "loadIsUp" | "flat" | "selectedDetails">,
  picture: Picture,
): Required<Overlays> {
  return {
    showStress: page.showStress && picture.network.links !== null,
    loadIsUp: page.loadIsUp && !page.flat && picture.summary.placement.loadWeight > 0,
    why: page.selectedDetails?.kind === "circuit" ? page.selectedDetails.why : null,
  };
}
