import type { ReactElement } from "react";

export function LessonsButton(): ReactElement | null {
  return null;
}
