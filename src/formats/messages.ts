import { InputError } from "../core/input-error.ts";

export { counted, grouped } from "../core/counting.ts";

/** Runs `work`, and puts the name of the file, or of a place in it, before any complaint about its content. */
export function inFile<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

/** A value from a file, quoted and cut to a length that suits a message. */
export function quote(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

export function quoteSome(values: readonly string[]): string {
  const shown = values.slice(0, 5).map(quote).join(", ");
  return values.length > 5 ? `${shown} and ${values.length - 5} more` : shown;
}
