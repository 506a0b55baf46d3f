import type { Network } from "../network/network.ts";
import { type Random, randomStream, uniform } from "../random.ts";
import { type Point, pointAt, predictedLatency, type Space, type SpaceSettings } from "./space.ts";

/** A space in training. Plain data, so that it can be snapshotted and resumed. */
export interface Embedding extends Space {
  /** Each node's running estimate of its own relative error: the lower, the more confident. */
  errors: Float64Array;
  random: Random;
  /** Rounds done. In a round, each node measures one peer. */
  round: number;
  /** The node that measures next. */
  turn: number;
}

/** One node's measurement of another, and what it did about it. */
export interface Measurement {
  node: number;
  peer: number;
  predictedMs: number;
  measuredMs: number;
  /** The share of the error that it moved by: the gain, times its part of the pair's doubt. */
  gain: number;
  /** Where the node was before, and its height. */
  from: Point;
  fromHeight: number;
}

export const ROUNDS = 3000;

export const MOVE_GAIN = 0.25;
const ERROR_GAIN = 0.25;
/** The side of the starting cloud, as a share of the diameter. */
const CLOUD = 0.02;
/** Keeps the ratio of two nodes' errors defined when both predict perfectly. */
const LEAST_ERROR = 1e-6;
/** One sample of a near-zero latency would otherwise cost a node all its confidence. */
const GREATEST_ERROR = 2;

/** When latencies change, this many of the last rounds are run again. */
const RETRAINED_ROUNDS = 1200;

/** A finished embedding, trained on from where it is. It is not turned, so that the picture does not jump. */
export function retrained(embedding: Embedding, network: Network): Embedding {
  const copy = { ...structuredClone(embedding), round: ROUNDS - RETRAINED_ROUNDS };
  trainEmbedding(copy, network, ROUNDS);
  return copy;
}

export function startEmbedding(network: Network, settings: SpaceSettings, seed: number): Embedding {
  const { dimensions, height } = settings;
  const random = randomStream(seed, "vivaldi");
  const side = CLOUD * network.diameterMs;
  const coordinates = new Float64Array(3 * network.size);
  const heights = new Float64Array(network.size);
  for (let node = 0; node < network.size; node++) {
    for (let axis = 0; axis < dimensions; axis++) coordinates[3 * node + axis] = side * (uniform(random) - 0.5);
    // A height moves in proportion to the pair's heights, so it could never leave 0.
    if (height) heights[node] = side / 20;
  }
  const errors = new Float64Array(network.size).fill(1);
  return { dimensions, height, coordinates, heights, errors, random, round: 0, turn: 0 };
}

/** Trains up to `untilRound`, or `ROUNDS` if that is less. The result does not depend on how the rounds are sliced. */
export function trainEmbedding(embedding: Embedding, network: Network, untilRound: number): void {
  for (const last = Math.min(untilRound, ROUNDS); embedding.round < last; ) takeTurns(embedding, network, network.size);
}

/** Takes the next measurement alone. Null if that node has no peer. */
export function measureOnce(embedding: Embedding, network: Network): Measurement | null {
  const { turn: node, errors } = embedding;
  const peer = network.peer(node, uniform(structuredClone(embedding.random)));
  const measurement = peer >= 0 && {
    node,
    peer,
    predictedMs: predictedLatency(embedding, node, peer),
    measuredMs: network.peerLatency(node, peer),
    gain: (gainOf(embedding) * errors[node]) / (errors[node] + errors[peer]),
    from: pointAt(embedding.coordinates, node),
    fromHeight: embedding.heights[node],
  };
  takeTurns(embedding, network, node + 1);
  return measurement || null;
}

function gainOf({ round }: Embedding): number {
  return MOVE_GAIN * (1 - round / ROUNDS);
}

/**
 * Measurements are fetched a batch ahead of the moves, which lets a large network's cache misses overlap. Working
 * space, since one batch ends before the next begins.
 */
const BATCH = 256;
const batch = { peers: new Int32Array(BATCH), latencies: new Float64Array(BATCH) };

/** Each node from the one whose turn it is, up to but not including `until`, measures a peer. */
function takeTurns(embedding: Embedding, network: Network, until: number): void {
  const { random } = embedding;
  const { peers, latencies } = batch;
  const gain = gainOf(embedding);
  const before = random.slice();
  for (let first = embedding.turn; first < until; ) {
    const count = Math.min(BATCH, until - first);
    before.set(random);
    for (let i = 0; i < count; i++) peers[i] = network.peer(first + i, uniform(random));
    for (let i = 0; i < count; i++) if (peers[i] >= 0) latencies[i] = network.peerLatency(first + i, peers[i]);
    first += adjust(embedding, first, count, batch, gain, (drawn) => {
      random.set(before);
      for (let i = 0; i < drawn; i++) uniform(random);
      return random;
    });
  }
  embedding.turn = until % network.size;
  if (embedding.turn === 0) embedding.round++;
}

/**
 * Vivaldi's rule: `count` nodes from `first` have each measured a peer, and move. A node that is at its peer's point
 * moves at random, by the stream that `dice` gives after so many measurements, and ends the batch. Returns how many moved.
 */
export function adjust(
  { coordinates, heights, errors, dimensions }: Pick<Embedding, "coordinates" | "heights" | "errors" | "dimensions">,
  first: number,
  count: number,
  { peers, latencies }: typeof batch,
  gain: number,
  dice: (measurements: number) => Random,
): number {
  for (let i = 0; i < count; i++) {
    const node = first + i;
    const peer = peers[i];
    if (peer < 0) continue;
    const latency = latencies[i];
    const x = coordinates[3 * node] - coordinates[3 * peer];
    const y = coordinates[3 * node + 1] - coordinates[3 * peer + 1];
    const z = coordinates[3 * node + 2] - coordinates[3 * peer + 2];
    const climb = heights[node] + heights[peer];
    const predicted = Math.sqrt(x * x + y * y + z * z) + climb;
    const shortfall = latency - predicted;

    const share = errors[node] / (errors[node] + errors[peer]);
    if (latency > 0) {
      const error = Math.min(Math.abs(shortfall) / latency, GREATEST_ERROR);
      errors[node] = Math.max(errors[node] + ERROR_GAIN * share * (error - errors[node]), LEAST_ERROR);
    }

    const move = gain * share * shortfall;
    if (!(predicted > 1e-12 * latency)) {
      const random = dice(i + 1);
      for (let axis = 0; axis < dimensions; axis++) coordinates[3 * node + axis] += move * (2 * uniform(random) - 1);
      return i + 1;
    }
    const step = move / predicted;
    coordinates[3 * node] += step * x;
    coordinates[3 * node + 1] += step * y;
    coordinates[3 * node + 2] += step * z;
    heights[node] = Math.max(heights[node] + step * climb, 0);
  }
  return count;
}
