/**
 * Vite would turn each top-level `const` into a `var`. The engine could then no longer take the core's working arrays
 * as fixed, and would check them again at each use.
 */
export const KEEP_CONST = { output: { topLevelVar: false } };
