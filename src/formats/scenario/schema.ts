import * as z from "zod";
import { SHAPES } from "../../core/circuits/circuit-spec.ts";
import { DEFAULT_TRANSIT_STUB } from "../../core/network/network.ts";
import { LIMITS, PARAMETERS, type Parameter } from "../../core/parameters.ts";
import { DEFAULT_PLACEMENT, DEFAULT_SEED, STRATEGY_NAMES } from "../../core/scenario.ts";
import { counted, grouped } from "../messages.ts";

export const SCENARIO_VERSION = 1;
export const DEFAULT_WORKLOAD = { shape: "simple", count: 1000 } as const;

export type Range = Pick<Parameter, "min" | "max" | "integer">;

export function describeRange({ min, max, integer }: Range): string {
  return `a ${integer ? "whole " : ""}number from ${grouped(min)} to ${grouped(max)}`;
}

export function numberIn(range: Range): z.ZodNumber {
  const error = `must be ${describeRange(range)}`;
  const number = z.number({ error }).min(range.min, { error }).max(range.max, { error });
  return range.integer ? number.int({ error }) : number;
}

/** The length is checked first, so that a list past its limit is never copied. */
function listOf<Item extends z.ZodType>(item: Item, limit: number, noun: string): z.ZodType<z.output<Item>[]> {
  const error = `must be a list of at most ${counted(limit, noun)}`;
  const isShortList = (value: unknown): boolean => Array.isArray(value) && value.length <= limit;
  return z.custom<z.input<Item>[]>(isShortList, { error }).pipe(z.array(item));
}

/** Unnamed nodes are "0", "1", …, which people also write as numbers. */
const name = z
  .union([z.string().trim(), z.number().transform(String)], { error: "must be a name" })
  .refine((text) => text !== "", { error: "must be a name" });
const count = numberIn({ min: 1, max: LIMITS.graphNodes, integer: true });
const latency = numberIn({ min: 0, max: LIMITS.latencyMs, integer: false });

const transitStub = z.object({
  kind: z.literal("transit-stub"),
  transitDomains: count.default(DEFAULT_TRANSIT_STUB.transitDomains),
  routersPerDomain: count.default(DEFAULT_TRANSIT_STUB.routersPerDomain),
  stubsPerRouter: numberIn({ min: 0, max: LIMITS.graphNodes, integer: true }).default(
    DEFAULT_TRANSIT_STUB.stubsPerRouter,
  ),
  nodesPerStub: count.default(DEFAULT_TRANSIT_STUB.nodesPerStub),
  stubReach: numberIn({ min: 0, max: 1000, integer: false }).default(DEFAULT_TRANSIT_STUB.stubReach),
  diameterMs: numberIn({ min: 0.001, max: LIMITS.latencyMs, integer: false }).default(DEFAULT_TRANSIT_STUB.diameterMs),
});

const measurement = z
  .number({ error: "must be a number of ms, or null for a pair that was not measured" })
  .max(LIMITS.latencyMs, { error: `must be at most ${grouped(LIMITS.latencyMs)} ms` })
  .nullable();

const matrix = z.object({
  kind: z.literal("matrix"),
  names: listOf(name, LIMITS.matrixNodes, "name").optional(),
  latencyMs: listOf(listOf(measurement, LIMITS.matrixNodes, "value"), LIMITS.matrixNodes, "row"),
});

const graph = z.object({
  kind: z.literal("graph"),
  names: listOf(name, LIMITS.graphNodes, "name"),
  links: listOf(
    z.object({ a: name, b: name, latencyMs: latency, weight: latency.optional() }),
    LIMITS.graphLinks,
    "link",
  ),
});

const file = z.object({ kind: z.literal("file"), path: z.string().min(1, { error: "must be a file's path" }) });

const service = z.object({ id: name, pin: name.optional(), stream: name.optional(), operation: name.optional() });

const circuit = z.object({
  id: name,
  services: listOf(service, LIMITS.servicesPerCircuit, "service"),
  links: listOf(z.object({ from: name, to: name, rate: numberIn(PARAMETERS.rate) }), LIMITS.servicesPerCircuit, "link"),
});

export const scenarioSchema = z.object({
  $schema: z.string().optional(),
  version: z.literal(SCENARIO_VERSION).default(SCENARIO_VERSION),
  seed: numberIn(PARAMETERS.seed).default(DEFAULT_SEED),
  network: z.discriminatedUnion("kind", [transitStub, matrix, graph, file]),
  circuits: listOf(circuit, LIMITS.circuits, "circuit").default([]),
  workload: z
    .object({
      shape: z.enum(SHAPES).default(DEFAULT_WORKLOAD.shape),
      count: numberIn(PARAMETERS.circuits).default(DEFAULT_WORKLOAD.count),
      producers: numberIn(PARAMETERS.producers).optional(),
      producerRate: numberIn(PARAMETERS.producerRate).optional(),
      selectivity: numberIn(PARAMETERS.selectivity).optional(),
      maxProducerDistance: numberIn(PARAMETERS.maxProducerDistance).optional(),
      popularQueries: numberIn(PARAMETERS.popularQueries).optional(),
    })
    .nullable()
    .default(null),
  placement: z
    .object({
      strategy: z.enum(STRATEGY_NAMES).default(DEFAULT_PLACEMENT.strategy),
      loadMax: numberIn(PARAMETERS.loadMax).nullable().default(DEFAULT_PLACEMENT.loadMax),
      linkMax: numberIn(PARAMETERS.linkMax).nullable().default(DEFAULT_PLACEMENT.linkMax),
      capacity: z.record(z.string(), numberIn(PARAMETERS.capacity)).default(() => ({})),
      share: z.boolean().default(DEFAULT_PLACEMENT.share),
      k: numberIn(PARAMETERS.k).default(DEFAULT_PLACEMENT.k),
      migrationCost: numberIn(PARAMETERS.migrationCost).default(DEFAULT_PLACEMENT.migrationCost),
      loadWeight: numberIn(PARAMETERS.loadWeight).default(DEFAULT_PLACEMENT.loadWeight),
      fallback: z.boolean().default(DEFAULT_PLACEMENT.fallback),
    })
    .prefault({}),
  space: z
    .object({ dimensions: z.literal([2, 3]).default(3), height: z.boolean().default(true) })
    .nullable()
    .default(null),
});

export type NetworkField = z.output<typeof scenarioSchema>["network"];
