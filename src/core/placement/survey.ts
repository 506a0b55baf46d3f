import { distanceTo, pointAt, type Space } from "../space/space.ts";

/** A node, and the usage that an operator would have on it. */
export interface Candidate {
  node: number;
  usage: number;
}

/** The share of the best predicted usage by which an estimate is hoped to be too high. */
const HOPE = 0.2;
/** Nodes this far apart, as a share of the operator's mean link latency, have half their error in common. */
const REACH = 0.5;
/** The variance of the error that a node shares with no other. */
const OWN_VARIANCE = 0.2;

/**
 * Decides which node to measure next. Coordinates err alike for nodes that lie close together, so each measurement
 * corrects the estimates around it (a Gaussian process over the error), and the next goes to the node with the best
 * hope: a low estimate, or an uncertain one.
 */
export class Survey {
  private readonly pool: readonly Candidate[];
  private readonly space: Space;
  private readonly estimates: number[];
  /** In units of the typical error, squared. */
  private readonly variances: number[];
  /** For each measurement, how far it moved every estimate: a column of the covariance's Cholesky factor. */
  private readonly influences: number[][] = [];
  private readonly unmeasured: Set<number>;
  private readonly reach: number;

  /** `pool` holds predicted usages, least first; `rate` is the sum over the operator's links. */
  constructor(pool: readonly Candidate[], rate: number, space: Space) {
    this.pool = pool;
    this.space = space;
    this.estimates = pool.map(({ usage }) => usage);
    this.variances = pool.map(() => 1 + OWN_VARIANCE);
    this.unmeasured = new Set(pool.keys());
    this.reach = (REACH * pool[0].usage) / rate || 1;
  }

  /** Measures the most promising node left. There must be one. */
  measureNext(usageOn: (node: number) => number): Candidate {
    const { pool, estimates, variances } = this;
    let next = -1;
    let least = Number.POSITIVE_INFINITY;
    for (const i of this.unmeasured) {
      const hope = estimates[i] - HOPE * pool[0].usage * Math.sqrt(variances[i]);
      if (hope >= least) continue;
      least = hope;
      next = i;
    }
    this.unmeasured.delete(next);
    const { node } = pool[next];
    const usage = usageOn(node);
    this.learn(next, usage);
    return { node, usage };
  }

  private learn(measured: number, usage: number): void {
    const { pool, estimates, variances, influences, space } = this;
    const deviation = Math.sqrt(variances[measured]);
    const surprise = (usage - estimates[measured]) / deviation;
    const point = pointAt(space.coordinates, pool[measured].node);
    const influence = pool.map(() => 0);
    for (const i of this.unmeasured) {
      let covariance = 1 / (1 + distanceTo(space.coordinates, pool[i].node, point) / this.reach);
      for (const earlier of influences) covariance -= earlier[i] * earlier[measured];
      influence[i] = covariance / deviation;
      estimates[i] += influence[i] * surprise;
      variances[i] -= influence[i] * influence[i];
    }
    influences.push(influence);
  }
}
