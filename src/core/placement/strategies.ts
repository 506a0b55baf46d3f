import type { StrategyName } from "../scenario.ts";
import { optimal } from "./optimal.ts";
import { refined } from "./refined.ts";
import { relaxation } from "./relaxation.ts";
import type { Strategy } from "./strategy.ts";

export const STRATEGIES: Record<StrategyName, Strategy> = { refined, relaxation, optimal };
