import type { Scenario } from "../../core/scenario.ts";
import type { Groundwork } from "../../core/simulation/groundwork.ts";
import type { Picture } from "../../core/simulation/picture.ts";
import { Simulation } from "../../core/simulation/simulation.ts";
import { freshRunOf, pictureNow, type Take } from "./take.ts";

/** Of each act. A long one keeps every second step, then every fourth, which bounds the memory. */
const MOST_TAKES = 96;

/** A fresh run, step by step, in three acts that each get a share of the time however many steps they take. */
export function relaxationTakes(scenario: Scenario, unfold: boolean, groundwork: Groundwork): Take[] {
  const simulation = new Simulation(freshRunOf(scenario), unfold ? undefined : groundwork);
  const first = pictureNow(simulation, null);
  const { usesSprings, arriving } = first.summary;
  let latest = first;

  const act = (title: string, share: number, goesOn: () => boolean, change: Change): Take[] => {
    const start = latest;
    let pictures: Picture[] = [];
    for (let step = 1, stride = 1; !simulation.settled && goesOn(); step++) {
      simulation.advance();
      latest = pictureNow(simulation, latest);
      if (step % stride === 0) pictures.push(latest);
      if (pictures.length < MOST_TAKES) continue;
      pictures = pictures.filter((_, i) => i % 2 === 1);
      stride *= 2;
    }
    if (latest !== (pictures.at(-1) ?? start)) pictures.push(latest);
    // Time goes where things change. The root keeps some of the slowing towards rest.
    const weights = pictures.map((picture, i) => Math.sqrt(change(pictures[i - 1] ?? start, picture)));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return pictures.map((picture, i) => ({
      picture,
      title,
      weight: share * (total > 0 ? weights[i] / total : 1 / pictures.length),
    }));
  };

  const { world } = simulation;
  const takes = [
    ...act("Latency space unfolds", 4, () => !world.embedded, nodesMoved),
    ...act("Operators slide to rest", 4, () => usesSprings && latest.summary.arriving === arriving, servicesMoved),
    ...act("Operators take their hosts", 2.5, () => true, hostsChanged),
  ];
  return [{ picture: first, title: takes[0]?.title ?? "", weight: 0 }, ...takes];
}

type Change = (before: Picture, after: Picture) => number;

function distance(before: ArrayLike<number>, after: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < before.length; i++) sum += Math.abs(after[i] - before[i]);
  return sum;
}

const nodesMoved: Change = (before, after) => distance(before.space.coordinates, after.space.coordinates);
const servicesMoved: Change = (before, after) => distance(before.position, after.position);
const hostsChanged: Change = (before, after) =>
  after.host.reduce((count, host, service) => count + Number(host !== before.host[service]), 0);
