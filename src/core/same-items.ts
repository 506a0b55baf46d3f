/** NaN equals NaN here, as a gap in one table does a gap in another. */
export function sameItems(one: ArrayLike<unknown>, other: ArrayLike<unknown> | null): boolean {
  if (one.length !== other?.length) return false;
  for (let i = 0; i < one.length; i++) if (!Object.is(one[i], other[i])) return false;
  return true;
}
