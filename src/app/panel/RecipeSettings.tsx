import type { ReactElement } from "react";
import type { Recipe } from "../../core/circuits/circuit-spec.ts";
import { PRODUCER_RATE, PRODUCERS } from "../../core/circuits/workload.ts";
import { PARAMETERS } from "../../core/parameters.ts";
import { usePage } from "../../store/store.ts";
import { NumberField } from "../controls/NumberField.tsx";

type Field = Exclude<keyof Recipe, "shape">;

const SELECTIVITY = { ...PARAMETERS.selectivity, help: `${PARAMETERS.selectivity.help} With none, it sends 1 KB/s.` };

export function RecipeSettings(): ReactElement {
  const recipe = usePage((page) => page.recipe);
  const defaults: Record<Field, string> = {
    producers: String(PRODUCERS[recipe.shape]),
    producerRate: String(PRODUCER_RATE),
    selectivity: "none",
    maxProducerDistance: "any",
    popularQueries: "none",
  };
  return (
    <>
      <h3>New circuits</h3>
      {(Object.keys(defaults) as Field[]).map((field) => (
        <NumberField
          key={field}
          parameter={field === "selectivity" ? SELECTIVITY : PARAMETERS[field]}
          value={recipe[field] ?? null}
          placeholder={defaults[field]}
          onChange={(value) => usePage.setState({ recipe: { ...recipe, [field]: value } })}
          onClear={() => usePage.setState({ recipe: { ...recipe, [field]: undefined } })}
        />
      ))}
    </>
  );
}
