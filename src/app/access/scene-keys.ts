type Keys = [keys: string, does: string][];

const CAMERA_KEYS: Keys = [
  ["W A S D", "Orbit; with Shift, or when flat, pan"],
  ["+ −", "Zoom"],
];

/** For the list of keys. They work while the scene has the focus. */
export const SCENE_KEYS: Keys = [
  ["← →", "Previous or next service"],
  ["↑ ↓", "Previous or next circuit"],
  ["N", "Go to the nodes, where arrows step and Shift strides"],
  ["C", "Go back to the circuits"],
  ["Enter", "Select, or choose a node for Build"],
  ["M", "Pick up a service; arrows move it, Enter drops, Esc cancels"],
  ...CAMERA_KEYS,
];

export const TREE_KEYS: Keys = [
  ["Arrows", "Step from node to node; Shift strides"],
  ["R", "Go to the root"],
  ["U C N", "Go up to the parent, to a child, or to the next sibling"],
  ["Enter", "Select"],
  ["M", "Pick up a broker; go to its new parent, Enter drops, Esc cancels"],
  ...CAMERA_KEYS,
];
