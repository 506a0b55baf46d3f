import type { SpaceScene } from "../figures/space-scene.ts";
import type { Live } from "../store/live.ts";
import type { PageState } from "../store/store.ts";

/** The parts of the stage's work that can go out of date. A new layout takes all the others with it. */
export type Part = "layout" | "still" | "circuits" | "loads" | "stress" | "fit";

const EMPHASIS_KEYS = [
  "selected",
  "selectedDetails",
  "hovered",
  "dragged",
  "draft",
  "contours",
  "showVivaldi",
] as const;

/** What a frame outdates of the scene that was `drawn`. */
export function outdatedByFrame({ picture, frame, mechanism, traffic }: Live, drawn: SpaceScene | null): Part[] {
  if (!picture || !frame) return [];
  const parts: Part[] = [];
  if (mechanism || traffic || drawn?.emphasis.traffic) parts.push("circuits");
  if (frame.conditions) parts.push("still", "circuits", "loads");
  if (frame.space) parts.push("layout");
  if (frame.wiring || frame.moved.services.length > 0) parts.push("circuits");
  if (frame.totals || frame.totalsNews) parts.push("circuits", "loads");
  const [now, before] = [picture.summary, drawn?.picture.summary];
  if (now.tree?.brokers !== before?.tree?.brokers) parts.push("fit", "still", "circuits", "loads", "stress");
  if (now.tree && (now.tree.step !== before?.tree?.step || now.settled !== before.settled)) parts.push("circuits");
  return parts;
}

export function outdatedByPage(page: PageState, before: PageState): Part[] {
  const changed = (...keys: (keyof PageState)[]): boolean => keys.some((key) => page[key] !== before[key]);
  const parts: Part[] = [];
  if (changed("flat", "loadIsUp")) parts.push("layout");
  if (changed("view", "onWorld")) parts.push("fit", "still", "circuits", "loads");
  if (changed("showStress")) parts.push("stress");
  if (changed("showLinks")) parts.push("still");
  if (changed(...EMPHASIS_KEYS)) parts.push("circuits", "loads");
  return parts;
}
