import type { ReactElement } from "react";
import { type Action, LESSON_LIMITS } from "../../../lessons/lesson.ts";
import { NumberField } from "../../controls/NumberField.tsx";

const SECONDS = {
  label: "Pause after",
  unit: "s",
  help: "Simulated time, so that every class sees the same numbers.",
  min: 0,
  max: LESSON_LIMITS.seconds,
  integer: false,
};

/** Only for an action that was captured while time was passing. */
export function SecondsField({ of, onChange }: { of: Action; onChange(seconds: number): void }): ReactElement | null {
  return of.seconds === undefined ? null : <NumberField parameter={SECONDS} value={of.seconds} onChange={onChange} />;
}
