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
} as const satisfies Record<string, Parameter>;
