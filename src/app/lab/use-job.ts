import { useEffect } from "react";
import { type Findings, type Job, keyOf, type Slot, type Task, useLab } from "../../store/lab.ts";
import { lab } from "../../store/lab-bridge.ts";
import { usePage } from "../../store/store.ts";

const NOT_BEGUN: Job<never> = { key: "", status: "running", share: 0, findings: [], problem: null };

/** Has the lab work on `task` while the component is shown. Results for an earlier scene are never returned. */
export function useJob<Kind extends Task["kind"]>(
  slot: Slot,
  task: (Task & { kind: Kind }) | null,
): Job<Findings[Kind]> {
  const key = usePage((page) => task && keyOf(task, page));
  const job = useLab((jobs) => jobs[slot]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key spells out the task
  useEffect(() => {
    if (!task || !key) return;
    lab.request(slot, task, key);
    return () => lab.withdraw(slot);
  }, [slot, key]);
  return job?.key === key ? (job as Job<Findings[Kind]>) : NOT_BEGUN;
}
