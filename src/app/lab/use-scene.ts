import { useShallow } from "zustand/react/shallow";
import type { StrategyName } from "../../core/scenario.ts";
import { circuitCount } from "../../figures/draw-circuits.ts";
import { usePage } from "../../store/store.ts";

export interface SceneFacts {
  circuits: number;
  isMatrix: boolean;
  strategy: StrategyName;
  /** Whether a limit or sharing ties circuits together, so that `optimal` is no bound. */
  entangled: boolean;
}

export function useScene(): SceneFacts {
  return usePage(
    useShallow(({ readout, placement: { strategy, loadMax, linkMax, capacity, share } }) => {
      const isMatrix = readout?.links === null;
      const entangled =
        share || loadMax !== null || (linkMax !== null && !isMatrix) || Object.keys(capacity).length > 0;
      return { circuits: readout ? circuitCount({ summary: readout }) : 0, isMatrix, strategy, entangled };
    }),
  );
}

export function strategyLabel(strategy: StrategyName, entangled: boolean): string {
  return strategy === "optimal" && entangled ? "optimal (no bound)" : strategy;
}

export const NO_BOUND =
  "Under a limit or with sharing, optimal places each circuit at its best in order of arrival, so it is no bound.";
