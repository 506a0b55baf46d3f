import { lazy, type ReactElement, Suspense, useEffect, useState } from "react";
import { useStore } from "zustand";
import { isCalm } from "../../core/network/conditions.ts";
import { useHall } from "../../store/hall.ts";
import { live } from "../../store/live.ts";
import "./faults.css";

const FaultControls = lazy(() =>
  import("./FaultControls.tsx").then(({ FaultControls }) => ({ default: FaultControls })),
);

/** Unfolds when something comes into force, and then stays, so that undoing the last fault keeps the focus. */
export function FaultsSection(): ReactElement {
  const inForce = useStore(live, ({ picture }) => picture !== null && !isCalm(picture.conditions));
  const taught = useHall((hall) => hall.stepControls?.includes("faults") ?? false);
  const [open, setOpen] = useState(false);
  useEffect(() => {
    if (inForce || taught) setOpen(true);
  }, [inForce, taught]);
  return (
    <details className="faults" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Faults and changes</summary>
      <Suspense>{open && <FaultControls taught={taught} />}</Suspense>
    </details>
  );
}
