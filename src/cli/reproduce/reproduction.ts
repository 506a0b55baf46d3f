import type { MatrixSpec } from "../../core/network/network.ts";
import { Groundwork } from "../../core/simulation/groundwork.ts";
import type { Crew } from "../../experiments/cores/crew.ts";
import type { Answer } from "../../experiments/cores/pieces.ts";
import { pieceOf, type Trade, unwrap } from "../../experiments/cores/spread.ts";
import { EXPERIMENTS, type Experiment } from "../../experiments/published/index.ts";
import { testbed } from "../../experiments/published/testbeds.ts";
import type { Context } from "../context.ts";
import type { Format } from "../figure/encode.ts";
import { progressLine, withProgress } from "../progress.ts";
import { type Artefact, artefactsOf } from "./artefacts.ts";

interface Options {
  seeds: number;
  formats: readonly Format[];
}

interface Reproduced {
  finding: string;
  artefacts: Artefact[];
}

/** A whole experiment, with its files. The scenario only carries the measured matrix, if there is one. */
export const REPRODUCTION: Trade<Options & { id: string }, Promise<Reproduced>> = {
  name: "reproduction",
  *run({ network }, { id, seeds, formats }, groundwork) {
    const experiment = EXPERIMENTS.find((experiment) => experiment.id === id);
    if (!experiment) throw new Error(`There is no experiment "${id}"`);
    const matrix = network.kind === "matrix" ? network : undefined;
    const outcome = yield* experiment.run({ seeds, matrix }, groundwork);
    return artefactsOf(id, outcome, formats, groundwork).then((artefacts) => ({ finding: outcome.finding, artefacts }));
  },
};

/** Gives any of `experiments` once it is done. A crew works on the later ones meanwhile. */
export function reproducer(
  experiments: readonly Experiment[],
  { matrix, ...options }: Options & { matrix?: MatrixSpec },
  crew: Crew | null,
  context: Context,
): (experiment: Experiment) => Promise<Reproduced> {
  const scenario = testbed({}, {}, matrix);
  if (!crew) {
    const groundwork = new Groundwork();
    return ({ id, title }) => withProgress(context, title, REPRODUCTION.run(scenario, { id, ...options }, groundwork));
  }
  const pieces = experiments.map(({ id }) => pieceOf(REPRODUCTION.name, scenario, { id, ...options }));
  crew.take({ pieces, ground: { network: scenario.network, circuits: [] } });
  const answers: Answer[] = [];
  return async (experiment) => {
    const index = experiments.indexOf(experiment);
    const show = progressLine(context, experiment.title);
    while (!answers[index]) {
      show(crew.shares[index]);
      for (const answer of (await crew.advance()).answers) answers[answer.index] = answer;
    }
    context.status?.("");
    return unwrap(answers[index]) as Reproduced;
  };
}
