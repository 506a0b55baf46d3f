import { specOf } from "../circuits/compile.ts";
import type { Scenario } from "../scenario.ts";
import type { World } from "./world.ts";

/** The present set-up. Circuits that one workload would generate again are given as that workload. */
export function scenarioOf({ state, network }: World): Scenario {
  const { seed, placement, space } = state;
  const entries = state.entries.filter((entry) => entry !== null);
  const last = entries.at(-1)?.draw;
  const count = last ? last.index + 1 : 0;
  const first = entries.length - count;
  const generated =
    last &&
    first >= 0 &&
    entries
      .slice(first)
      .every(
        ({ draw, circuit }, index) =>
          JSON.stringify(draw) === JSON.stringify({ ...last, index }) && circuit.id === `q${first + index + 1}`,
      );
  const circuits = entries.slice(0, generated ? first : undefined).map(({ circuit }) => specOf(circuit, network.names));
  if (!generated) return { seed, network: state.network, circuits, workload: null, placement, space };
  const { index: _, ...recipe } = last;
  return { seed, network: state.network, circuits, workload: { ...recipe, count }, placement, space };
}
