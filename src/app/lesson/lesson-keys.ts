/** For the list of keys. */
export const LESSON_KEYS: [keys: string, does: string][] = [];
