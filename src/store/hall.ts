import { create } from "zustand";

/** How the page is being shown: to a hall, inside another page, or under a lesson. */
export interface Hall {
  presenting: boolean;
  /** Controls that the address hides. */
  hidden: readonly string[];
  /** The only parts of the panel that a lesson's step shows; null outside a lesson. */
  stepControls: readonly string[] | null;
}

export const useHall = create<Hall>(() => ({ presenting: false, hidden: [], stepControls: null }));
