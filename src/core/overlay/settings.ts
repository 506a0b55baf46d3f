import type { PlacementSettings } from "../scenario.ts";

export interface ProtocolSettings {
  /** Whether the nodes place the operators themselves, in place of the direct simulation's coordinator. */
  on: boolean;
  /** The share of messages that are lost. */
  loss: number;
  /** What an operator carries with it when it migrates. */
  stateKB: number;
}

export const DEFAULT_PROTOCOL: ProtocolSettings = { on: false, loss: 0, stateKB: 100 };

/** Why the protocol cannot run under these settings, if it cannot. */
export function protocolObstacle({ strategy, share, linkMax }: PlacementSettings): string | null {
  if (strategy === "optimal" || strategy === "ip-multicast")
    return `${strategy} needs to know the whole network, and in the protocol no node does. Choose refined or relaxation.`;
  if (share) return "The protocol does not share streams between circuits. Turn sharing off first.";
  return linkMax === null ? null : "No node of the protocol sees a physical link’s traffic. Lift Link_max first.";
}
