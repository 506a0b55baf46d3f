/** As much of it as the benchmark uses. It ships no types. */
declare module "d3-force-3d" {
  interface Links {
    distance(ms: number): Links;
    strength(of: (link: { rate: number }) => number): Links;
  }
  interface Forces {
    force(name: string, force: Links): Forces;
    alphaDecay(decay: number): Forces;
    alpha(): number;
    alphaMin(): number;
    stop(): Forces;
    tick(): Forces;
  }
  export function forceSimulation(nodes: object[], dimensions: number): Forces;
  export function forceLink(links: object[]): Links;
}
