import type { ReactElement } from "react";
import { STRATEGY_NAMES, type StrategyName } from "../../core/scenario.ts";
import { setPlacement } from "../../store/actions.ts";
import { usePage } from "../../store/store.ts";
import { Segmented } from "../controls/Segmented.tsx";

const HELP: Record<StrategyName, string> = {
  refined: "Ours: ranks nodes by their coordinates, measures the best 8, takes the cheapest.",
  relaxation: "As published: the node nearest to where the springs rest.",
  optimal: "The least usage, from every true latency.",
};
const OPTIONS = STRATEGY_NAMES.map((value) => ({ value, label: value }));

export function StrategySection(): ReactElement {
  const strategy = usePage((page) => page.placement.strategy);
  const limited = usePage((page) => page.placement.loadMax !== null);
  return (
    <section>
      <h2>Strategy</h2>
      <Segmented
        label="Strategy"
        value={strategy}
        options={OPTIONS}
        onChange={(strategy) => setPlacement({ strategy })}
      />
      <p className="help two-lines">
        {strategy === "optimal" && limited
          ? "Each circuit’s best in order of arrival: under a limit, no longer a bound."
          : HELP[strategy]}
      </p>
    </section>
  );
}
