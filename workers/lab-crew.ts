/** The page's half of the lab's pool, which loads none of the simulation. */
export { Crew } from "../src/experiments/cores/crew.ts";
export type { Hand } from "../src/experiments/cores/pieces.ts";
