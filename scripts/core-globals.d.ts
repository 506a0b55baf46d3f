// All that the core sees beyond the language. Browsers, workers and Node all have it.
declare function structuredClone<T>(value: T): T;
