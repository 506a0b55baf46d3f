import type { Command } from "./commands.ts";
import type { Simulation } from "./simulation.ts";
import type { State } from "./state.ts";

/** A simulation, and the name of its network. */
export interface Scene {
  simulation: Simulation;
  title: string | null;
}

interface Checkpoint extends Scene {
  state: State;
  /** The edit that followed it. */
  edit: string;
}

const MOST_CHECKPOINTS = 200;
/** About 200 MB of services, summed over the checkpoints. */
const MOST_SERVICES = 1_000_000;
const MOST_SCENES = 8;

const EDITS: Partial<Record<Command["type"], string>> = {
  generate: "adding circuits",
  "add-circuits": "adding circuits",
  connect: "adding a circuit",
  delete: "deleting a circuit",
  clear: "removing the circuits",
  "set-rate": "changing a rate",
  "set-placement": "changing a setting",
  "set-space": "changing the coordinates",
  "set-slice": "changing the time slice",
  restart: "the reset",
};

/** The present scene, with a way back through every edit. Undoing restores the hosts too, not only the set-up. */
export class Undoable {
  scene: Scene;
  /** Counts edits, undos and redos, for whoever keeps a copy. */
  changes = 0;
  private readonly past: Checkpoint[] = [];
  private future: Checkpoint[] = [];
  private beforeDrag: Checkpoint | null = null;
  private lastGesture: string | null = null;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  get nextUndo(): string | null {
    return this.past.at(-1)?.edit ?? null;
  }

  get nextRedo(): string | null {
    return this.future.at(-1)?.edit ?? null;
  }

  /** Settings changed within one `gesture`, such as a pull of the slider, undo together. */
  apply(command: Command, gesture: number): void {
    const { simulation } = this.scene;
    const pull = command.type === "set-placement" ? `${gesture} ${Object.keys(command.placement)}` : null;
    const edit = EDITS[command.type];
    const before = edit && (pull === null || pull !== this.lastGesture) ? this.checkpoint(edit) : null;
    const { drag, web } = simulation.world.state.run;
    const moved = command.type === "drop" && drag && web.host[drag.services[0]] !== drag.origin;
    if (command.type === "grab") this.beforeDrag = this.checkpoint("the drag");
    // A command that is refused throws here, and leaves no step to undo.
    simulation.apply(command);
    if (before) this.remember(before);
    else if (moved && this.beforeDrag) this.remember(this.beforeDrag);
    else if (edit || (command.type === "drop" && drag?.hostsBefore.size)) this.changes++;
    this.lastGesture = pull;
  }

  open(scene: Scene): void {
    this.remember(this.checkpoint(`opening ${scene.title ?? "a network"}`));
    this.scene = scene;
  }

  /** These two return whether there was a step to take. */
  undo(): boolean {
    return this.travel(this.past, this.future);
  }

  redo(): boolean {
    return this.travel(this.future, this.past);
  }

  private travel(from: Checkpoint[], to: Checkpoint[]): boolean {
    const target = from.pop();
    if (!target) return false;
    this.scene.simulation.apply({ type: "cancel-drag" });
    to.push(this.checkpoint(target.edit));
    target.simulation.restore(target.state);
    target.simulation.apply({ type: "cancel-drag" });
    this.scene = { simulation: target.simulation, title: target.title };
    this.lastGesture = null;
    this.changes++;
    return true;
  }

  private checkpoint(edit: string): Checkpoint {
    return { ...this.scene, state: this.scene.simulation.snapshot(), edit };
  }

  private remember(checkpoint: Checkpoint): void {
    const { past } = this;
    past.push(checkpoint);
    this.future = [];
    this.lastGesture = null;
    this.changes++;
    const tooMuch = (): boolean =>
      past.length > MOST_CHECKPOINTS ||
      past.reduce((sum, { state }) => sum + state.run.web.serviceCount, 0) > MOST_SERVICES ||
      new Set(past.map(({ simulation }) => simulation)).size > MOST_SCENES;
    while (past.length > 1 && tooMuch()) past.shift();
  }
}
