/** JSON text in pieces, since a large network would not fit in one string. */
export type Parts = string[];

/** On one line. U+FFFD is escaped, since a reader takes a bare one for damaged text. */
export function inline(value: unknown): string {
  return JSON.stringify(value).replaceAll("\uFFFD", "\\ufffd");
}

/** One item to a line, between `brackets`, for a value that sits `depth` levels deep. */
export function block(brackets: "[]" | "{}", items: readonly (string | Parts)[], depth: number): Parts {
  if (items.length === 0) return [brackets];
  const margin = `\n${"  ".repeat(depth)}`;
  const parts: Parts = [];
  for (const [i, item] of items.entries()) {
    const lead = `${i === 0 ? brackets[0] : ","}${margin}  `;
    if (typeof item === "string") parts.push(lead + item);
    else {
      parts.push(lead);
      for (const part of item) parts.push(part);
    }
  }
  parts.push(margin + brackets[1]);
  return parts;
}

/** An object with one field to a line, without those that are undefined. */
export function fields(values: Record<string, string | Parts | undefined>, depth: number): Parts {
  const given = Object.entries(values).flatMap(([key, value]) =>
    value === undefined ? [] : [[`"${key}": `].concat(value)],
  );
  return block("{}", given, depth);
}

/** The fields named in `keys`, in that order, so that equal values give equal text. */
export function ordered<Value extends object>(value: Value, keys: readonly (keyof Value)[]): Record<string, unknown> {
  return Object.fromEntries(keys.flatMap((key) => (value[key] === undefined ? [] : [[key, value[key]]])));
}

/** A flat object with one field to a line. */
export function record(values: object, depth: number): Parts {
  const lines = Object.entries(values).map(([key, value]) => `${inline(key)}: ${inline(value)}`);
  return block("{}", lines, depth);
}
