import { closest, distance } from "fastest-levenshtein";
import * as z from "zod";
import { InputError } from "../../core/input-error.ts";
import { isRecord } from "../json.ts";
import "../jitless.ts";
import { counted, quote } from "../messages.ts";

const TYPE_NAMES: Record<string, string> = {
  object: "an object",
  record: "an object",
  string: "text",
  boolean: "true or false",
};
const MAX_FIELD_WARNINGS = 20;

/** Checks a JSON document. A refusal names the field, its value and what is allowed; an unknown field is a warning. */
export function checkDocument<Data>(schema: z.ZodType<Data>, document: unknown): { data: Data; warnings: string[] } {
  const result = schema.safeParse(document, { error: requirement });
  if (!result.success) {
    const { issues } = result.error;
    // A misspelt field is the cause of the missing one.
    throw new InputError(describeIssue(issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0], document));
  }
  const warnings = new Map<string, string>();
  findUnknownFields(document, result.data, [], warnings);
  return { data: result.data, warnings: [...warnings.values()] };
}

export function requirement(issue: z.core.$ZodRawIssue): string | undefined {
  const oneOf = (values: readonly unknown[]): string => `must be ${values.map(describeValue).join(" or ")}`;
  if (issue.code === "invalid_type") return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return oneOf(issue.values);
  if (issue.code === "invalid_union" && Array.isArray(issue.options)) return oneOf(issue.options);
  return undefined;
}

function describeIssue(issue: z.core.$ZodIssue, document: unknown): string {
  const { path, message } = issue;
  if (issue.code === "unrecognized_keys") {
    return `${z.core.toDotPath([...path, issue.keys[0]])} is not a known field. ${message}`;
  }
  const at = (keys: PropertyKey[]): unknown =>
    keys.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], document);
  const value = at(path);
  const field = z.core.toDotPath(path);
  if (value !== undefined) return `${field} is ${describeValue(value)}, but ${message}.`;
  const slip = lookalike(String(path.at(-1)), Object.keys(at(path.slice(0, -1)) ?? {}));
  return `${field} is missing, and ${message}.${slip ? ` Is ${quote(slip)} misspelt?` : ""}`;
}

function describeValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return `a list of ${counted(value.length, "item")}`;
  return isRecord(value) ? "an object" : String(value);
}

export function lookalike(word: string, candidates: string[]): string | undefined {
  if (candidates.length === 0) return undefined;
  const lower = candidates.map((candidate) => candidate.toLowerCase());
  const nearest = closest(word.toLowerCase(), lower);
  const isNear = distance(word.toLowerCase(), nearest) <= Math.min(2, word.length / 2);
  return isNear ? candidates[lower.indexOf(nearest)] : undefined;
}

/** Whatever the schema did not keep. A slip that repeats down a list is reported once. */
function findUnknownFields(given: unknown, kept: unknown, path: PropertyKey[], warnings: Map<string, string>): void {
  if (Array.isArray(given) && Array.isArray(kept)) {
    if (!isRecord(given[0])) return;
    for (const [i, item] of given.entries()) findUnknownFields(item, kept[i], [...path, i], warnings);
  } else if (isRecord(given) && isRecord(kept)) {
    for (const key of Object.keys(given)) {
      const field = [...path, key];
      if (Object.hasOwn(kept, key)) {
        findUnknownFields(given[key], kept[key], field, warnings);
        continue;
      }
      const kind = field.filter((part) => typeof part === "string").join(".");
      if (warnings.has(kind) || warnings.size >= MAX_FIELD_WARNINGS) continue;
      const meant = lookalike(key, Object.keys(kept));
      const hint = meant ? ` Did you mean ${quote(meant)}?` : "";
      warnings.set(kind, `${z.core.toDotPath(field)} is not a known field, and was ignored.${hint}`);
    }
  }
}
