export interface ServiceSpec {
  id: string;
  /** The name of the node that a producer or consumer is pinned to. */
  pin?: string;
  /** Which of its node's streams a producer sends. By default a node has one, named after it. */
  stream?: string;
}

export interface LinkSpec {
  from: string;
  to: string;
  /** KB/s. */
  rate: number;
}

/** One continuous query, as a scenario file gives it. */
export interface CircuitSpec {
  id: string;
  services: ServiceSpec[];
  links: LinkSpec[];
}

export const SHAPES = ["simple", "complex"] as const;
export type Shape = (typeof SHAPES)[number];

export interface Workload {
  shape: Shape;
  count: number;
}
