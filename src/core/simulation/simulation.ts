import type { Circuit } from "../circuits/circuit.ts";
import type { Draw } from "../circuits/workload.ts";
import { InputError } from "../input-error.ts";
import { CALM, numberConditions } from "../network/conditions.ts";
import { DEFAULT_PROTOCOL } from "../overlay/settings.ts";
import type { Scenario } from "../scenario.ts";
import { startEmbedding } from "../space/vivaldi.ts";
import { addJoin, addListed, generate } from "./arrivals.ts";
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
import { isAtRest, isSettled, takeStep } from "./stepping.ts";
import { plantTree, seedlingOf, shakeTree, shownTree, switchTree, treeOf } from "./trees.ts";
import { World } from "./world.ts";

/** Circuits on a network, placed by one coordinator (the direct simulation) or by the protocol; and a tree on the same. */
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
      tree: null,
      treeIsOn: false,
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
    if (workload) generate(this.world, workload);
    if (placed) resume(this.world, placed);
    if (scenario.protocol) setProtocol(this.world, scenario.protocol);
    if (scenario.tree) plantTree(this.world, scenario.tree);
    if (scenario.tree?.on) switchTree(this.world, true);
  }

  get step(): number {
    return this.world.state.step;
  }

  get settled(): boolean {
    return isAtRest(this.world);
  }

  advance(): void {
    const { world } = this;
    const { state } = world;
    if ((state.protocol.on || state.treeIsOn) && world.embedded) {
      if (state.treeIsOn) treeOf(world)?.advance();
      else stepOverlay(world);
      state.step++;
    } else takeStep(world, true);
    const { conditions } = state;
    if (world.embedded) passTime(world);
    if (state.conditions !== conditions) this.passOn(true);
  }

  /** Runs the direct simulation, and the tree if it is on, to rest, without animation, on the network as it is now. */
  settle(): void {
    const { state } = this.world;
    if (state.run.overlay) setProtocol(this.world, { on: false });
    else if (state.protocol.on) {
      // The protocol has not started, so saved hosts stay as they are.
      state.protocol = { ...state.protocol, on: false };
      this.world.limitsChanged();
    }
    while (!isSettled(this.world)) takeStep(this.world, false);
    shownTree(this.world)?.settle();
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
    const { conditions } = world.state;
    // Going back to the whole run would undo any other edit as well.
    if (drag && command.type !== "drag" && command.type !== "cancel-drag") drag.whole = null;
    switch (command.type) {
      case "generate":
        generate(world, command.workload);
        break;
      case "add-circuits":
        addListed(world, command.circuits);
        break;
      case "set-slice":
        this.setSlice(command.index);
        break;
      case "connect":
        addJoin(world, command.producers, command.consumer);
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
        if (command.protocol.on && world.state.treeIsOn) this.showTree(false);
        break;
      case "look-up":
        lookUpFor(world, command.service);
        break;
      case "show-tree":
        this.showTree(command.on);
        break;
      default:
        shownTree(world)?.apply(command);
    }
    this.passOn(this.world === world && world.state.conditions !== conditions);
  }

  private showTree(on: boolean): void {
    switchTree(this.world, on);
    this.frameAfresh();
  }

  private passOn(newConditions: boolean): void {
    if (newConditions) shakeTree(this.world);
    if (this.world.state.protocol.on && this.world.embedded) tellOverlay(this.world);
  }

  private enter(state: State): void {
    this.world = new World(state, this.groundwork);
    this.scoreboard = new Scoreboard(this.world);
    this.framed = false;
  }

  private setSlice(index: number): void {
    const { network, seed } = this.world.state;
    const slice = network.kind === "matrix" ? network.trace?.slices[index] : undefined;
    if (network.kind !== "matrix" || !network.trace || !slice)
      throw new InputError(`The network has no time slice ${index + 1}.`);
    this.restart(seed, { ...network, latencyMs: slice.latencyMs, trace: { ...network.trace, index } });
  }

  private restart(seed: number, spec = this.world.state.network): void {
    const { state } = this.world;
    const network = this.groundwork.network(spec, seed);
    const embedding = startEmbedding(network, spaceFor(state.placement, state.space), seed);
    const seedling = seedlingOf(this.world);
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
    if (seedling) plantTree(this.world, seedling);
  }
}
