import { create } from "zustand";
import type { Carried } from "../figures/emphasis.ts";

/** What is being done to an operator or a broker. */
export const useHand = create<{ doing: "pull" | "move" | null; carried: Carried | null }>(() => ({
  doing: null,
  carried: null,
}));
