export function sameItems(now: readonly unknown[], before: readonly unknown[] | null): boolean {
  return now.length === before?.length && now.every((item, i) => item === before[i]);
}
