import type { Lesson } from "./lesson.ts";

/** The lessons that ship, in teaching order. Links hold the ids. */
export const LESSONS: Record<string, Lesson> = {};
