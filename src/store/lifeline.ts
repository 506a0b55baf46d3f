import type { Keepsake } from "../../workers/keepsakes.ts";
import type { Scenario } from "../core/scenario.ts";

export interface Kept {
  scenario: Scenario;
  title: string | null;
}

/** The page's copy of the user's scene, and of a lesson's over it, from which a new worker carries on. */
export class Lifeline {
  own: Kept | null = null;
  staged: Kept | null = null;

  note({ scenario, title, staged }: Keepsake): void {
    const network = scenario.network ?? (staged ? this.staged : this.own)?.scenario.network;
    const kept = network ? { scenario: { ...scenario, network }, title } : null;
    if (!staged) this.own = kept;
    this.staged = staged ? kept : null;
  }
}
