import type { ReactElement } from "react";
import { PARAMETERS } from "../../core/parameters.ts";
import { SWEPT } from "../../experiments/results.ts";
import { Segmented } from "../controls/Segmented.tsx";
import { choose, useChoices } from "./choices.ts";

const OPTIONS = [...SWEPT, "migrationCost" as const].map((value) => ({
  value,
  label: PARAMETERS[value].label,
  title: PARAMETERS[value].help,
}));

export function SweptSelect(): ReactElement {
  const swept = useChoices((choices) => choices.swept);
  return <Segmented label="Swept setting" value={swept} options={OPTIONS} onChange={(swept) => choose({ swept })} />;
}
