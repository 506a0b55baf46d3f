/** One description serves a setting's control, its flag and its check. */
export interface Parameter {
  label: string;
  unit: string;
  help: string;
  min: number;
  max: number;
  integer: boolean;
}

export const LIMITS = {
  matrixNodes: 5_000,
  graphNodes: 50_000,
  graphLinks: 500_000,
  circuits: 100_000,
  servicesPerCircuit: 200,
  latencyMs: 1e9,
} as const;

export const PARAMETERS = {
  seed: {
    label: "Seed",
    unit: "",
    help: "The same seed gives the same network, coordinates and circuits.",
    min: 0,
    max: 4_294_967_295,
    integer: true,
  },
  circuits: {
    label: "Circuits",
    unit: "circuits",
    help: "How many circuits to generate.",
    min: 0,
    max: LIMITS.circuits,
    integer: true,
  },
  rate: {
    label: "Rate",
    unit: "KB/s",
    help: "The data that a link carries, and so its spring's stiffness.",
    min: 0,
    max: 1_000_000,
    integer: false,
  },
  loadMax: {
    label: "Load_max",
    unit: "services",
    help: "The most unpinned services that one node may host.",
    min: 0,
    max: 1_000_000,
    integer: true,
  },
  k: {
    label: "Nearest nodes, k",
    unit: "nodes",
    help: "How many nodes the mapping considers before it widens the search.",
    min: 1,
    max: 50_000,
    integer: true,
  },
  migrationCost: {
    label: "Migration cost",
    unit: "share",
    help: "The share of the usage on its own links that a move must save.",
    min: 0,
    max: 1_000,
    integer: false,
  },
  damping: {
    label: "Damping",
    unit: "share",
    help: "How much of the way to rest one step covers.",
    min: 0.01,
    max: 2.5,
    integer: false,
  },
  forceThreshold: {
    label: "Force threshold",
    unit: "KB/s·ms",
    help: "A weaker force does not move an operator.",
    min: 0,
    max: 1_000_000,
    integer: false,
  },
  linkMax: {
    label: "Link_max",
    unit: "KB/s",
    help: "The most traffic that one physical link may carry.",
    min: 0,
    max: 1_000_000_000,
    integer: false,
  },
  capacity: {
    label: "Capacity",
    unit: "services",
    help: "This node’s own Load_max. At 0 it hosts nothing.",
    min: 0,
    max: 1_000_000,
    integer: true,
  },
  loadWeight: {
    label: "Load weight",
    unit: "ms",
    help: "How much farther away each service makes its node look.",
    min: 0,
    max: 10_000,
    integer: false,
  },
  producers: {
    label: "Producers",
    unit: "each",
    help: "In each generated circuit.",
    min: 1,
    max: 100,
    integer: true,
  },
  producerRate: {
    label: "Producer rate",
    unit: "KB/s",
    help: "What each producer sends.",
    min: 0,
    max: 10_000,
    integer: false,
  },
  selectivity: {
    label: "Selectivity",
    unit: "share",
    help: "Of its input, what an operator sends on.",
    min: 0,
    max: 1,
    integer: false,
  },
  maxProducerDistance: {
    label: "Producer distance",
    unit: "share",
    help: "How far apart a circuit’s producers may be, as a share of the diameter.",
    min: 0,
    max: 1,
    integer: false,
  },
  popularQueries: {
    label: "Popular queries",
    unit: "queries",
    help: "Circuits choose among this many queries by a Zipf law, so operators can be reused.",
    min: 1,
    max: 100_000,
    integer: true,
  },
} as const satisfies Record<string, Parameter>;
