import { MousePointerClick } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Shape } from "../../core/circuits/circuit-spec.ts";
import { circuitCount } from "../../figures/draw-circuits.ts";
import { fixed } from "../../figures/numbers.ts";
import { addCircuits, clearCircuits, startDraft } from "../../store/actions.ts";
import { usePage } from "../../store/store.ts";

const SHAPES: Record<Shape, string> = {
  simple: "Simple: 4 producers, 1 operator",
  complex: "Complex: 9 producers, 4 operators",
};

export function CircuitsSection(): ReactElement {
  const [shape, setShape] = useState<Shape>("simple");
  const count = usePage(({ readout }) => (readout ? circuitCount({ summary: readout }) : 0));
  return (
    <section>
      <div className="row">
        <h2>
          Circuits{" "}
          <span className="count" data-testid="circuit-count">
            {fixed(count)}
          </span>
        </h2>
        <button type="button" className="link" disabled={count === 0} onClick={clearCircuits}>
          Remove all
        </button>
      </div>
      <select
        aria-label="Shape of new circuits"
        value={shape}
        onChange={({ target }) => setShape(target.value as Shape)}
      >
        {Object.entries(SHAPES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <div className="buttons">
        {[1, 100, 1000].map((count) => (
          <button
            key={count}
            type="button"
            aria-label={`Add ${fixed(count)} at random`}
            title={`Add ${fixed(count)} with random producers and consumers`}
            onClick={() => addCircuits({ shape, count })}
          >
            +{fixed(count)}
          </button>
        ))}
        <button
          type="button"
          title="Build one by clicking its nodes"
          onClick={({ currentTarget }) => {
            // Enter now belongs to the circuit being built.
            currentTarget.blur();
            startDraft();
          }}
        >
          <MousePointerClick aria-hidden /> Build
        </button>
      </div>
    </section>
  );
}
