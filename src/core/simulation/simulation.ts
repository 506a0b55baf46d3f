import type { Circuit } from "../circuits/circuit.ts";
import type { CircuitSpec, Workload } from "../circuits/circuit-spec.ts";
import { type Draw, joinProducers } from "../circuits/workload.ts";
import { InputError } from "../input-error.ts";
import { CALM, numberConditions } from "../network/conditions.ts";
import { DEFAULT_PROTOCOL } from "../overlay/settings.ts";
import { LIMITS } from "../parameters.ts";
import type { Scenario } from "../scenario.ts";
import { startEmbedding } from "../space/vivaldi.ts";
import { letGo, moveByHand, pull } from "./by-hand.ts";
import type { Command } from "./commands.ts";
import { drawFailures, failNodes, passTime, restoreNodes, setConditions } from "./disturbances.ts";
import { cancelDrag, dragTo, drop, grab } from "./drag.ts";
import { addCircuit, deleteCircuit, setRate } from "./edits.ts";
import type { Engine } from "./engine.ts";
import { type Frame, takeFrame } from "./frame.ts";
import { Groundwork } from "./groundwork.ts";
import { lookUpFor, setProtocol, stepOverlay, tellOverlay } from "./protocol.ts";
import { resume } from "./resume.ts";
import { Scoreboard } from "./scoreboard.ts";
import { checkPlacement, setPlacement, setSpace, spaceFor } from "./settings.ts";
import { copyState, emptyRun, type State } from "./state.ts";
import { hasClock, isSettled, takeStep } from "./stepping.ts";
import { World } from "./world.ts";

/** Circuits on a network, placed by one coordinator (the direct simulation) or by the protocol. */
export class Simulation implements Engine<Command, State, Frame> {
  world!: World;
  scoreboard!: Scoreboard;
  private readonly groundwork: Groundwork;
  private framed = false;

  /** With `groundwork`, it starts from finished coordinates, and reuses whatever earlier runs prepared. */
  constructor(scenario: Scenario, groundwork?: Groundwork) {
    const { seed, network: spec, placement, space, circuits, workload, placed } = scenario;
    this.groundwork = groundwork ?? new Groundwork();
    const network = this.groundwork.network(spec, seed);
    checkPlacement(placement, spec, this.groundwork.nodeOf(network));
    const settings = spaceFor(placement, space);
    const conditions = {
      ...CALM,
      ...numberConditions(scenario.conditions ?? {}, network, this.groundwork.nodeOf(network)),
    };
    const changed = this.groundwork.changed(spec, seed, conditions);
    const embedding =
      groundwork || placed
        ? this.groundwork.embedding(changed, settings, seed)
        : startEmbedding(changed, settings, seed);
    this.enter({
      step: 0,
      startedAt: 0,
      revision: 0,
      seed,
      network: spec,
      conditions,
      placement,
      protocol: DEFAULT_PROTOCOL,
      told: [],
      space,
      embedding,
      stepwise: false,
      measurement: null,
      entries: [],
      drawn: 0,
      run: emptyRun(network),
    });
    const { state } = this.world;
    if (scenario.conditions) setConditions(this.world, {});
    for (const spec of circuits) {
      const { id, services, draw = null } = spec;
      const circuit =
        draw && services.length === 0
          ? this.groundwork.drawn(id, draw, network, seed)
          : this.groundwork.listed(spec, network);
      addCircuit(this.world, circuit, draw);
      if (draw) state.drawn = Math.max(state.drawn, draw.index + 1);
    }
    if (workload) this.generate(workload);
    if (placed) resume(this.world, placed);
    if (scenario.protocol) setProtocol(this.world, scenario.protocol);
  }

  get step(): number {
    return this.world.state.step;
  }

  get settled(): boolean {
    return !hasClock(this.world) && isSettled(this.world);
  }

  advance(): void {
    const { world } = this;
    const { state } = world;
    if (state.protocol.on && world.embedded) {
      stepOverlay(world);
      state.step++;
    } else takeStep(world, true);
    const { conditions } = state;
    if (world.embedded) passTime(world);
    if (state.conditions !== conditions) this.passOn();
  }

  /** Runs the direct simulation to rest, without animation, on the network as it is now. */
  settle(): void {
    const { state } = this.world;
    if (state.run.overlay) setProtocol(this.world, { on: false });
    else if (state.protocol.on) {
      // The protocol has not started, so saved hosts stay as they are.
      state.protocol = { ...state.protocol, on: false };
      this.world.limitsChanged();
    }
    while (!isSettled(this.world)) takeStep(this.world, false);
  }

  snapshot(): State {
    return copyState(this.world.state);
  }

  restore(snapshot: State): void {
    this.enter(copyState(snapshot));
  }

  /** Makes the next frame a whole one. */
  frameAfresh(): void {
    this.enter(this.world.state);
  }

  frame(): Frame {
    const first = !this.framed;
    this.framed = true;
    return takeFrame(this.world, this.scoreboard, first);
  }

  apply(command: Command): void {
    const { world } = this;
    // The page may name a circuit that a command ahead of this one removed.
    if ("circuit" in command && !world.state.entries[command.circuit]) return;
    world.state.run.movesSinceCommand.clear();
    world.state.run.solvesSinceCommand.clear();
    world.state.run.swings = 0;
    const { drag } = world.state.run;
    // Going back to the whole run would undo any other edit as well.
    if (drag && command.type !== "drag" && command.type !== "cancel-drag") drag.whole = null;
    switch (command.type) {
      case "generate":
        this.generate(command.workload);
        break;
      case "add-circuits":
        this.addListed(command.circuits);
        break;
      case "set-slice":
        this.setSlice(command.index);
        break;
      case "connect":
        this.connect(command.producers, command.consumer);
        break;
      case "delete":
        deleteCircuit(world, command.circuit);
        break;
      case "clear":
        this.enter({
          ...world.state,
          revision: world.state.revision + 1,
          entries: [],
          drawn: 0,
          run: emptyRun(world.network),
        });
        break;
      case "set-rate":
        setRate(world, command.circuit, command.link, command.rate);
        break;
      case "set-placement":
        setPlacement(world, command.placement);
        break;
      case "set-space":
        setSpace(world, command.space);
        break;
      case "restart":
        this.restart(command.seed ?? world.state.seed);
        break;
      case "grab":
        grab(world, command.service, command.alone);
        break;
      case "drag":
        dragTo(world, command.node);
        break;
      case "drop":
        drop(world);
        break;
      case "cancel-drag":
        if (drag?.whole) this.enter({ ...world.state, ...drag.whole, revision: world.state.revision + 1 });
        else cancelDrag(world);
        letGo(this.world);
        break;
      case "pull":
        pull(world, command.service, command.point);
        break;
      case "let-go":
        letGo(world);
        break;
      case "move":
        moveByHand(world, command.service, command.node);
        break;
      case "set-stepwise":
        world.state.stepwise = command.stepwise;
        world.changes.space ||= !world.embedded;
        break;
      case "fail":
        failNodes(world, "nodes" in command ? command.nodes : drawFailures(world, command.share));
        break;
      case "restore":
        restoreNodes(world, command.nodes ?? world.state.conditions.failed);
        break;
      case "set-conditions":
        setConditions(world, command.conditions);
        break;
      case "set-protocol":
        setProtocol(world, command.protocol);
        break;
      case "look-up":
        lookUpFor(world, command.service);
        break;
    }
    this.passOn();
  }

  private passOn(): void {
    if (this.world.state.protocol.on && this.world.embedded) tellOverlay(this.world);
  }

  private enter(state: State): void {
    this.world = new World(state, this.groundwork);
    this.scoreboard = new Scoreboard(this.world);
    this.framed = false;
  }

  private generate({ count, ...recipe }: Workload): void {
    const { state, base: network } = this.world;
    for (const id of this.newIds(count)) {
      const draw = { ...recipe, index: state.drawn++ };
      addCircuit(this.world, this.groundwork.drawn(id, draw, network, state.seed), draw);
    }
  }

  private addListed(specs: readonly CircuitSpec[]): void {
    const { world } = this;
    const taken = this.idsWithRoomFor(specs.length);
    const { state, base: network } = world;
    // All are checked before any is added. One with no services is drawn next in this scene's own sequence.
    const listed = specs.map((spec) =>
      spec.draw && spec.services.length === 0 ? null : this.groundwork.listed(spec, network),
    );
    for (const [i, spec] of specs.entries()) {
      let { id } = spec;
      for (let copy = 2; taken.has(id); copy++) id = `${spec.id} (${copy})`;
      taken.add(id);
      const circuit = listed[i];
      if (circuit) addCircuit(world, { ...circuit, id }, null);
      else if (spec.draw) {
        const draw = { ...spec.draw, index: state.drawn++ };
        addCircuit(world, this.groundwork.drawn(id, draw, network, state.seed), draw);
      }
    }
  }

  private setSlice(index: number): void {
    const { network, seed } = this.world.state;
    const slice = network.kind === "matrix" ? network.trace?.slices[index] : undefined;
    if (network.kind !== "matrix" || !network.trace || !slice)
      throw new InputError(`The network has no time slice ${index + 1}.`);
    this.restart(seed, { ...network, latencyMs: slice.latencyMs, trace: { ...network.trace, index } });
  }

  private connect(producers: readonly number[], consumer: number): void {
    const { world } = this;
    const most = LIMITS.servicesPerCircuit - 2;
    if (producers.length === 0 || producers.length > most) {
      throw new InputError(`A circuit needs from 1 to ${most} producers, not ${producers.length}.`);
    }
    for (const node of [...producers, consumer]) {
      if (!world.hasNode(node)) throw new InputError(`The network has no node ${node}.`);
    }
    const [id] = this.newIds(1);
    addCircuit(world, joinProducers(id, { shape: "simple" }, producers, consumer, world.network.names), null);
  }

  private idsWithRoomFor(count: number): Set<string> {
    const { entries } = this.world.state;
    const taken = new Set(entries.flatMap((entry) => (entry ? [entry.circuit.id] : [])));
    if (taken.size + count > LIMITS.circuits) {
      throw new InputError(`That would make ${taken.size + count} circuits; the limit is ${LIMITS.circuits}.`);
    }
    return taken;
  }

  private newIds(count: number): string[] {
    const { entries } = this.world.state;
    const taken = this.idsWithRoomFor(count);
    const ids: string[] = [];
    for (let number = entries.length + 1; ids.length < count; number++)
      if (!taken.has(`q${number}`)) ids.push(`q${number}`);
    return ids;
  }

  private restart(seed: number, spec = this.world.state.network): void {
    const { state } = this.world;
    const network = this.groundwork.network(spec, seed);
    const embedding = startEmbedding(network, spaceFor(state.placement, state.space), seed);
    const again = (circuit: Circuit, draw: Draw | null): Circuit =>
      draw && seed !== state.seed ? this.groundwork.drawn(circuit.id, draw, network, seed) : circuit;
    this.enter({
      ...state,
      startedAt: state.step,
      revision: state.revision + 1,
      network: spec,
      // Another seed makes other links, and another slice is the network's own.
      conditions: { ...state.conditions, slice: null, ...(network !== this.world.base && { links: [] }) },
      seed,
      embedding,
      measurement: null,
      entries: [],
      run: emptyRun(network),
    });
    for (const entry of state.entries) if (entry) addCircuit(this.world, again(entry.circuit, entry.draw), entry.draw);
  }
}
