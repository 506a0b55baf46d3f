import type { ReactElement } from "react";
import type { StrategyName } from "../../core/scenario.ts";
import type { SweepPoint } from "../../experiments/results.ts";
import { NumberInput } from "../controls/NumberInput.tsx";
import { choose, useChoices } from "./choices.ts";
import { JobStatus } from "./JobStatus.tsx";
import { useJob } from "./use-job.ts";

const PERCENT = { label: "Allowed extra usage, in percent", min: 0, max: 1000, integer: false };

interface Props {
  slot: "threshold" | "sweepThreshold";
  strategy: StrategyName;
  /** Null until the sweep is whole. */
  points: SweepPoint[] | null;
  seeds: number;
}

/** The answer to the real question, with its percentage as a field in the sentence. */
export function ThresholdSentence({ slot, strategy, points, seeds }: Props): ReactElement {
  const withinPercent = useChoices((choices) => choices.withinPercent);
  const job = useJob(slot, points && { kind: "threshold", strategy, points, withinPercent, seeds });
  const sentence =
    job.problem ??
    job.findings.at(0)?.sentence ??
    `The lowest Load_max that rejects nothing and stays within ${withinPercent}% of the unlimited usage is …`;
  const [before, after] = sentence.split(/(?<=within )[\d.e-]+(?=%)/);
  return (
    <p className="threshold" data-testid={slot} data-status={job.status} data-value={job.findings.at(0)?.loadMax}>
      {before}
      {after && (
        <NumberInput
          parameter={PERCENT}
          value={withinPercent}
          onChange={(withinPercent) => choose({ withinPercent })}
        />
      )}
      {after?.split(/(?<= is )(\d+)/).map((part, i) => (i === 1 ? <strong key="answer">{part}</strong> : part))}
      {points && <JobStatus slot={slot} job={job} compact="the search" />}
    </p>
  );
}
