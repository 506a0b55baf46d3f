import type { ReactElement } from "react";

export function LessonCard(): ReactElement | null {
  return null;
}
