import type { NetworkSpec } from "../src/core/network/network.ts";
import type { Scenario } from "../src/core/scenario.ts";
import { savedScenarioOf } from "../src/core/simulation/scenario-of.ts";
import type { Undoable } from "../src/core/simulation/undo.ts";

/** The scene, for the page to keep in case this worker dies. It has no network if that is the last one's. */
export interface Keepsake {
  scenario: Omit<Scenario, "network"> & { network?: NetworkSpec };
  title: string | null;
  /** Whether it is a lesson's. */
  staged: boolean;
}

/** While a scene keeps changing, the page is sent it this often. */
const EVERY_MS = 2000;

let last: { work: Undoable; network: NetworkSpec; changes: number; end: number; atMs: number } | null = null;

/** Null unless one is due. None is made during a drag, which it would hold up. */
export function keepsakeOf(work: Undoable, staged: boolean): Keepsake | null {
  const { changes, timeline, scene } = work;
  const { drag, held } = scene.simulation.world.state.run;
  const same = last?.work === work ? last : null;
  if (same) {
    const stale = same.changes !== changes || same.end !== timeline.end;
    const due = same.changes !== changes || work.finished || performance.now() - same.atMs > EVERY_MS;
    if (!stale || !due || drag || held >= 0 || timeline.inPast) return null;
  }
  const { network, ...scenario } = savedScenarioOf(work.present, true);
  last = { work, network, changes, end: timeline.end, atMs: performance.now() };
  return { scenario: network === same?.network ? scenario : { ...scenario, network }, title: scene.title, staged };
}
