import type { ReactElement } from "react";
import { SURFACE_UNITS } from "../../figures/mechanism/relief.ts";
import { type Curve, curveOf, recentMotion } from "../../figures/mechanism/trail-curves.ts";
import { figure, fixed } from "../../figures/numbers.ts";
import type { Live } from "../../store/live.ts";

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** Energy above true usage, over the same moments, each from its own least to its own most. */
export function EnergyPlot({ trail }: Pick<Live, "trail">): ReactElement | null {
  const samples = recentMotion(trail);
  const energy = curveOf(samples.map(({ energy }) => energy));
  const usage = curveOf(samples.map(({ usage }) => usage));
  if (!energy) return null;
  const there = samples[energy.leastAt].usage;
  const excess = usage && there !== null && usage.least > 0 ? there / usage.least - 1 : 0;
  return (
    <figure className="energy" aria-label="Energy and true usage">
      <Strip name="Energy" unit={SURFACE_UNITS.energy} help="½ Σ rate · distance²" curve={energy} />
      {usage && (
        <Strip
          name="True usage"
          unit={SURFACE_UNITS.cost}
          help="Σ rate · true latency, if it ran on the node nearest to it"
          curve={usage}
        />
      )}
      <figcaption className="help">
        {excess > 0.0005
          ? `Dots mark the least of each. At least energy, usage is ${fixed(100 * excess, 1)}% above its own least.`
          : "Dots mark the least of each. Energy squares the distances; usage does not."}
      </figcaption>
    </figure>
  );
}

function Strip({ name, unit, help, curve }: { name: string; unit: string; help: string; curve: Curve }): ReactElement {
  const [x, y] = curve.lowest;
  return (
    <div className="strip" title={help}>
      <p>
        {name} <b>{figure(curve.latest)}</b>
        <span className="unit"> {unit}</span>
      </p>
      <svg role="img" aria-label={`${name} over the latest moments; the least was ${figure(curve.least)}`}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polyline points={curve.points.join(" ")} />
        </svg>
        <circle cx={percent(x)} cy={percent(y)} r="3.5" />
      </svg>
    </div>
  );
}
