/** For the list of keys. */
export const SCENE_KEYS: [keys: string, does: string][] = [];
