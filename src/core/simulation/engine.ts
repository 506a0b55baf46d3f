/** Where the simulation has a clock, this many steps make one of its seconds. */
export const STEPS_PER_SECOND = 60;

/** What the worker needs of any simulation. The caller owns time. */
export interface Engine<Command, Snapshot, Frame> {
  /** Steps taken so far. */
  readonly step: number;
  /** Whether `advance` has nothing left to do. */
  readonly settled: boolean;
  apply(command: Command): void;
  advance(): void;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
  /** What changed since the last frame. */
  frame(): Frame;
}
