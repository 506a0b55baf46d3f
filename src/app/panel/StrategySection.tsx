import type { ReactElement } from "react";
import { protocolObstacle } from "../../core/overlay/settings.ts";
import { DEFAULT_PLACEMENT, STRATEGY_NAMES, type StrategyName } from "../../core/scenario.ts";
import { STRATEGY_COLOURS } from "../../figures/palette.ts";
import { isEntangled } from "../../figures/strategy-label.ts";
import { setPlacement } from "../../store/actions.ts";
import { usePage } from "../../store/store.ts";

const HELP: Record<StrategyName, string> = {
  refined: "Ours: measures the 8 likeliest hosts.",
  relaxation: "As published: nearest the resting point.",
  optimal: "The least usage, from every true latency.",
  "ip-multicast": "Where the producers’ routes have merged.",
  producer: "On one of the circuit’s producers.",
  consumer: "On the circuit’s consumer.",
  random: "On any node at all.",
};

export function StrategySection(): ReactElement {
  const strategy = usePage((page) => page.placement.strategy);
  const hasLinks = usePage((page) => page.readout?.links !== null);
  const greedy = usePage((page) => isEntangled(page.placement, !hasLinks));
  const underProtocol = usePage((page) => page.protocol.on);
  const obstacleTo = (strategy: StrategyName): string | null => {
    if (strategy === "ip-multicast" && !hasLinks) return "A matrix has no routes";
    return underProtocol ? protocolObstacle({ ...DEFAULT_PLACEMENT, strategy }) : null;
  };
  return (
    <section>
      <div className="row">
        <h2>Strategy</h2>
        <span className="swatch" style={{ background: STRATEGY_COLOURS[strategy] }} />
        <select
          aria-label="Strategy"
          value={strategy}
          onChange={({ target }) => setPlacement({ strategy: target.value as StrategyName })}
        >
          {STRATEGY_NAMES.map((name) => (
            <option key={name} value={name} disabled={obstacleTo(name) !== null} title={obstacleTo(name) ?? HELP[name]}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <p className="help">
        {strategy === "optimal" && greedy ? "Best in order of arrival: no longer a bound." : HELP[strategy]}
      </p>
    </section>
  );
}
