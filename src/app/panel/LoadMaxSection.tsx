import type { ReactElement } from "react";
import { PARAMETERS } from "../../core/parameters.ts";
import { counted } from "../../figures/numbers.ts";
import { setPlacement } from "../../store/actions.ts";
import { usePage } from "../../store/store.ts";
import { NumberInput } from "../controls/NumberInput.tsx";
import { LoadMaxCurve } from "../lab/LoadMaxCurve.tsx";

/** Roughly logarithmic, since most of what happens is at the low end. The last stop is no limit. */
const STOPS = [
  1,
  2,
  3,
  4,
  5,
  6,
  7,
  8,
  9,
  10,
  12,
  14,
  16,
  18,
  20,
  25,
  30,
  35,
  40,
  50,
  60,
  70,
  80,
  100,
  125,
  150,
  200,
  300,
  500,
  null,
];

export function LoadMaxSection(): ReactElement {
  const loadMax = usePage((page) => page.placement.loadMax);
  const underProtocol = usePage((page) => page.protocol.on);
  const stop = STOPS.findIndex((value) => value === null || (loadMax !== null && value >= loadMax));
  const set = (value: number | null): void => setPlacement({ loadMax: value });
  return (
    <section>
      <div className="row">
        <h2>{PARAMETERS.loadMax.label}</h2>
        <NumberInput
          parameter={PARAMETERS.loadMax}
          value={loadMax}
          placeholder="no limit"
          onChange={set}
          onClear={() => set(null)}
        />
        <span className="unit">{PARAMETERS.loadMax.unit}</span>
      </div>
      <input
        type="range"
        data-hint="load-max"
        aria-label={PARAMETERS.loadMax.label}
        aria-valuetext={loadMax === null ? "no limit" : counted(loadMax, "service")}
        max={STOPS.length - 1}
        value={stop}
        onChange={({ target }) => set(STOPS[target.valueAsNumber])}
      />
      <p className="help" title={PARAMETERS.loadMax.help}>
        The most services one node may host.
      </p>
      {/* The curve is made of runs of the direct simulation. */}
      {!underProtocol && <LoadMaxCurve />}
    </section>
  );
}
