/** For the list of keys. They work while the scene has the focus. */
export const SCENE_KEYS: [keys: string, does: string][] = [
  ["← →", "Previous or next service"],
  ["↑ ↓", "Previous or next circuit"],
  ["N", "Go to the nodes, where arrows step and Shift strides"],
  ["C", "Go back to the circuits"],
  ["Enter", "Select, or choose a node for Build"],
  ["M", "Pick up a service; arrows move it, Enter drops, Esc cancels"],
  ["W A S D", "Orbit; with Shift, or when flat, pan"],
  ["+ −", "Zoom"],
];
