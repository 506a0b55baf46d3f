import type { LookUp, OverlayTally } from "../../overlay/overlay-state.ts";
import { STEPS_PER_SECOND } from "../engine.ts";
import type { World } from "../world.ts";
import { metric, nameOf, percent, type Read, type Reading, ratio, text, type Value, whole } from "./reading.ts";

/** Of a network that changes, and of the protocol. Its counts start when it is switched on. */
// biome-ignore format: a row for each reading
export const TIME_READINGS = {
  seconds: whole("Simulated seconds since the scene began", ({ world: { state } }) => (state.step - state.startedAt) / STEPS_PER_SECOND),
  failed: whole("Nodes that are down", ({ world }) => world.state.conditions.failed.length),
  suspended: whole("Circuits with a pinned node that is down or out of reach", metric("suspended")),
  frozenUsage: whole("The usage if no operator had left its first host", ({ scoreboard }) => scoreboard.frozen()?.usage ?? null),
  frozenBroken: whole("Circuits that would then have a dead host", ({ scoreboard }) => scoreboard.frozen()?.broken ?? null),
  messages: whole("Messages that the protocol has sent", tally(({ messages }) => messages)),
  controlRate: whole("Control traffic from each node, in bytes a second", tally(({ bytes }, seconds, { network }) => (seconds > 0 ? bytes.control / network.size / seconds : null))),
  delivered: whole("Tuples that have reached their consumer", tally(({ tuples }) => tuples.delivered)),
  lost: whole("Tuples that never will", tally(({ tuples }) => tuples.lost)),
  duplicated: whole("Tuples that reached it twice", tally(({ tuples }) => tuples.duplicated)),
  tupleDelay: whole("Their mean time on the way, in ms", tally(({ tuples }) => (tuples.delivered > 0 ? tuples.delayMs / tuples.delivered : null))),
  lookUps: whole("Look-ups in the hash table", tally(({ lookUps }) => lookUps.count)),
  meanHops: ratio("Their mean number of hops", tally(({ lookUps }) => (lookUps.count > 0 ? lookUps.hops / lookUps.count : null))),
  exactLookUps: percent("The share that found the true nearest node", tally(({ lookUps }) => (lookUps.count > 0 ? lookUps.exact / lookUps.count : null))),
  hops: whole("Hops in the selected circuit’s last look-up", lookUp(({ route }) => Math.max(0, route.length - 1))),
  alsoAsked: whole("Further nodes that it asked", lookUp(({ alsoAsked }) => alsoAsked.length)),
  found: text("The nearest node that it found", lookUp(({ nearest }, world) => nameOf(world, nearest[0]?.node))),
  trueNearest: text("The one that was truly nearest", lookUp(({ trueNearest }, world) => nameOf(world, trueNearest))),
} as const satisfies Record<string, Reading>;

function tally(read: (tally: OverlayTally, seconds: number, world: World) => Value): Read {
  return ({ world }) => {
    const { overlay } = world.state.run;
    return overlay && read(overlay.tally, overlay.now / 1e6, world);
  };
}

function lookUp(read: (lookUp: LookUp, world: World) => Value): Read {
  return ({ world }, selected) => {
    const last = selected?.kind === "circuit" && world.state.run.overlay?.tally.lastLookUp.get(selected.circuit);
    return last ? read(last, world) : null;
  };
}
