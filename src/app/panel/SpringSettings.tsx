import { type ReactElement, useState } from "react";
import { PARAMETERS } from "../../core/parameters.ts";
import { UNSTABLE_DAMPING } from "../../core/springs/springs.ts";
import { forceUnit } from "../../figures/mechanism/terms.ts";
import { figure } from "../../figures/numbers.ts";
import { setPlacement } from "../../store/actions.ts";
import { useHall } from "../../store/hall.ts";
import { usePage } from "../../store/store.ts";
import { CheckField } from "../controls/CheckField.tsx";
import { NumberField } from "../controls/NumberField.tsx";

const MIGRATION_PERCENT = { ...PARAMETERS.migrationCost, unit: "%", max: 100 * PARAMETERS.migrationCost.max };

export function SpringSettings(): ReactElement {
  const { k, migrationCost, forceThreshold, median } = usePage((page) => page.placement);
  const inLesson = useHall((hall) => hall.stepControls?.includes("springs") ?? false);
  return (
    <details className="spring-settings" open={inLesson} data-compact={inLesson}>
      <summary>Springs and migration</summary>
      <Damping />
      <NumberField
        parameter={{ ...PARAMETERS.forceThreshold, unit: forceUnit(median) }}
        value={forceThreshold}
        onChange={(forceThreshold) => setPlacement({ forceThreshold })}
      />
      <CheckField
        label="Seek the median"
        help="Divides each stiffness by its length, which descends the cost and not the energy."
        checked={median}
        onChange={(median) => setPlacement({ median })}
      />
      <NumberField parameter={PARAMETERS.k} value={k} onChange={(k) => setPlacement({ k })} />
      <NumberField
        parameter={MIGRATION_PERCENT}
        value={100 * migrationCost}
        onChange={(percent) => setPlacement({ migrationCost: percent / 100 })}
      />
    </details>
  );
}

/** What a step does to a lone operator's distance from rest. */
function effectOf(damping: number): string {
  const factor = `|1 − ${figure(damping)}| = ${figure(Math.abs(1 - damping))}`;
  if (damping <= 1) return `Each step leaves ${factor} of the way to rest.`;
  const swings = damping < UNSTABLE_DAMPING ? "die down" : damping > UNSTABLE_DAMPING ? "grow" : "never die down";
  return `Each step overshoots, to ${factor} times as far on the other side, so the swings ${swings}.`;
}

function Damping(): ReactElement {
  const damping = usePage((page) => page.placement.damping);
  const runaway = usePage((page) => page.readout?.runaway ?? null);
  const [ticked, setTicked] = useState(false);
  const unlocked = ticked || damping > 1;
  const { label, help, min, max } = PARAMETERS.damping;
  return (
    <div className="damping">
      <div className="row">
        <span title={help}>
          {label} <b>{figure(damping)}</b>
        </span>
        <label className="check">
          <input
            type="checkbox"
            checked={unlocked}
            onChange={({ target }) => {
              setTicked(target.checked);
              if (damping > 1) setPlacement({ damping: 1 });
            }}
          />
          Unlock past 1
        </label>
      </div>
      <input
        type="range"
        aria-label={label}
        min={min}
        max={unlocked ? max : 1}
        step={0.01}
        value={damping}
        onChange={({ target }) => {
          // Or the scale would shrink under the hand, on the way down through 1.
          setTicked(unlocked);
          setPlacement({ damping: target.valueAsNumber });
        }}
      />
      <div aria-live="polite">
        {runaway !== null && damping <= 1 ? (
          <p className="help alarm">
            At {figure(runaway)} each swing was {figure(Math.abs(1 - runaway))} times the last, so it{" "}
            {runaway > UNSTABLE_DAMPING ? "blew up" : "did not come to rest"}. Damping has been put back to{" "}
            {figure(damping)}.
          </p>
        ) : (
          <p className={damping >= UNSTABLE_DAMPING ? "help alarm" : "help"}>{effectOf(damping)}</p>
        )}
      </div>
    </div>
  );
}
