import * as z from "zod";
import { SHAPES } from "../../core/circuits/circuit-spec.ts";
import { LIMITS, PARAMETERS } from "../../core/parameters.ts";
import { DEFAULT_PLACEMENT, DEFAULT_SEED, STRATEGY_NAMES } from "../../core/scenario.ts";
import { conditionsSchema, protocolSchema } from "./conditions-schema.ts";
import { byName, listOf, name, numberIn, setting } from "./fields.ts";
import { networkSchema } from "./network-schema.ts";
import { placedSchema, viewSchema } from "./saved-schema.ts";
import { treeSchema } from "./tree-field.ts";

export const SCENARIO_VERSION = 1;
export const DEFAULT_WORKLOAD = { shape: "simple", count: 1000 } as const;

const recipe = {
  shape: z.enum(SHAPES).default(DEFAULT_WORKLOAD.shape).describe("One operator, or up to three that feed a fourth."),
  producers: setting(PARAMETERS.producers).optional(),
  producerRate: setting(PARAMETERS.producerRate).optional(),
  selectivity: setting(PARAMETERS.selectivity).optional(),
  maxProducerDistance: setting(PARAMETERS.maxProducerDistance).optional(),
  popularQueries: setting(PARAMETERS.popularQueries).optional(),
};

export const RECIPE = z.object(recipe).keyof().options;

const service = z.object({
  id: name,
  pin: name.describe("The node that it is tied to. Every producer and consumer has one.").optional(),
  stream: name.describe("Only producers of the same stream on the same node are shared.").optional(),
  operation: name.describe("Operators with the same operation on the same inputs can be reused.").optional(),
});

const circuit = z.object({
  id: name,
  services: listOf(service, LIMITS.servicesPerCircuit, "service"),
  links: listOf(
    z.object({ from: name, to: name, rate: setting(PARAMETERS.rate) }),
    LIMITS.servicesPerCircuit,
    "link",
  ).describe("They join the services, by id, into a tree."),
  draw: z
    .object({
      ...recipe,
      index: numberIn({ min: 0, max: 1_000_000_000, integer: true }).describe(
        "Its place among the generated circuits, from 0.",
      ),
    })
    .describe("How it was generated, so that another seed can draw it again. With no services, it is drawn from this.")
    .optional(),
});

export const scenarioSchema = z
  .object({
    $schema: z.string().describe("Where an editor finds this schema.").optional(),
    version: z.literal(SCENARIO_VERSION).default(SCENARIO_VERSION).describe("The version of the file format."),
    seed: setting(PARAMETERS.seed).default(DEFAULT_SEED),
    network: networkSchema.describe("The nodes, and the latencies between them."),
    circuits: listOf(circuit, LIMITS.circuits, "circuit").default([]).describe("Queries, in order of arrival."),
    workload: z
      .object({ ...recipe, count: setting(PARAMETERS.circuits).default(DEFAULT_WORKLOAD.count) })
      .nullable()
      .default(null)
      .describe("Generated circuits, which arrive after the listed ones."),
    placement: z
      .object({
        strategy: z.enum(STRATEGY_NAMES).default(DEFAULT_PLACEMENT.strategy).describe("How hosts are chosen."),
        loadMax: setting(PARAMETERS.loadMax).nullable().default(DEFAULT_PLACEMENT.loadMax),
        linkMax: setting(PARAMETERS.linkMax).nullable().default(DEFAULT_PLACEMENT.linkMax),
        capacity: byName(setting(PARAMETERS.capacity))
          .default(() => ({}))
          .describe("By node name."),
        share: z
          .boolean()
          .default(DEFAULT_PLACEMENT.share)
          .describe("Add multicast services for shared producers, and reuse operators."),
        k: setting(PARAMETERS.k).default(DEFAULT_PLACEMENT.k),
        migrationCost: setting(PARAMETERS.migrationCost).default(DEFAULT_PLACEMENT.migrationCost),
        loadWeight: setting(PARAMETERS.loadWeight).default(DEFAULT_PLACEMENT.loadWeight),
        fallback: z
          .boolean()
          .default(DEFAULT_PLACEMENT.fallback)
          .describe("Whether a baseline whose node has no room takes the nearest that has."),
        damping: setting(PARAMETERS.damping).default(DEFAULT_PLACEMENT.damping),
        forceThreshold: setting(PARAMETERS.forceThreshold).default(DEFAULT_PLACEMENT.forceThreshold),
        median: z
          .boolean()
          .default(DEFAULT_PLACEMENT.median)
          .describe("Whether springs seek the weighted median (Weber) point, in place of the mean."),
      })
      .prefault({})
      .describe("The strategy and its limits. A limit of null is no limit."),
    space: z
      .object({ dimensions: z.literal([2, 3]).default(3), height: z.boolean().default(true) })
      .nullable()
      .default(null)
      .describe("The latency space, in place of the strategy's own choice."),
    conditions: conditionsSchema.optional(),
    protocol: protocolSchema.optional(),
    tree: treeSchema.optional(),
    placed: placedSchema.optional(),
    view: viewSchema.optional(),
  })
  .meta({ title: "Tautline scenario", description: "A network, its circuits and how they are placed." });
