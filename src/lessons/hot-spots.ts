import type { Lesson } from "./lesson.ts";
import { onInternet, SETTLE, set } from "./scenes.ts";

export const hotSpots: Lesson = {
  lesson: 1,
  title: "Hot spots and Load_max",
  summary: "Every operator wants the same few nodes. A limit spreads them out, cheaply at first.",
  scenes: { crowd: onInternet(500, { strategy: "refined" }, { panes: "load" }) },
  steps: [
    {
      title: "Load",
      text: "A node’s load is the number of operators that it runs, drawn here as a column. With {circuits} operators placed at random on {nodes} nodes, the highest load is {start.maxLoad}.",
      scene: "crowd",
      prepare: [set({ strategy: "random" }), SETTLE],
      claims: ["maxLoad < 10"],
      question: {
        ask: "Now let each operator pick the node that is cheapest for it. The highest load will be…",
        choices: ["about the same", "about double", "over ten times as high"],
        answer: 3,
        explanation:
          "It is {maxLoad}, and just {nodesInUse} nodes do all the work. Usage fell from {start.overOptimal} to {overOptimal} times the optimum, but these hot spots would be swamped.",
        play: [set({ strategy: "refined" })],
        claims: ["maxLoad > 10 * start.maxLoad", "nodesInUse < 0.1 * nodes", "overOptimal < 1.02"],
      },
    },
    {
      title: "Why those nodes?",
      text: "The network has a core of {routers} transit routers, and the other nodes hang off it in small groups, called stubs. Data between stubs crosses the core anyway, so {onRouters} of the operators run there.",
      try: "Point at the tallest column to see which node it is.",
      scene: "crowd",
      prepare: [set({ strategy: "optimal" }), SETTLE],
      view: { panes: "both", showLinks: true },
      claims: ["onRouters > 0.9"],
    },
    {
      title: "A limit",
      text: "Load_max is the most operators that one node may run; a latecomer takes the best node that still has room. With no limit, the highest load is {start.maxLoad}.",
      scene: "crowd",
      prepare: [SETTLE],
      claims: ["maxLoad > 80"],
      question: {
        ask: "Set Load_max to 40, less than half of that. Network usage will…",
        choices: ["rise by a few percent", "rise by about half", "more than double"],
        answer: 1,
        explanation:
          "It is only {aboveOptimal} above the optimum. The peaks are cut off at the orange frame (mind the new scale), and the next best node is nearly as good as the best.",
        play: [set({ loadMax: 40 })],
        claims: ["maxLoad == 40", "start.usage < usage < 1.06 * start.usage", "rejected == 0"],
      },
    },
    {
      title: "The spill",
      text: "At Load_max {loadMax} the core fills up, and holds only {onRouters} of the operators. The rest spill into the stubs, on a trip out and back, and usage is {aboveOptimal} above the optimum.",
      scene: "crowd",
      prepare: [set({ loadMax: 40 }), SETTLE],
      play: [set({ loadMax: 10 })],
      claims: ["onRouters * placed > 0.95 * routers * loadMax", "onRouters < 0.3", "usage > start.usage"],
    },
    {
      title: "The knee",
      text: "The curve of usage against Load_max is nearly flat, then bends upwards: that bend is the knee. At Load_max {loadMax}, usage is {aboveOptimal} above the optimum, with {nodesInUse} nodes at work.",
      try: "Move the slider, and find the lowest limit that costs less than 10%.",
      scene: "crowd",
      prepare: [set({ loadMax: 10 }), SETTLE],
      play: [set({ loadMax: 2 })],
      controls: ["load-max"],
      claims: ["aboveOptimal > start.aboveOptimal + 0.08", "rejected == 0"],
    },
    {
      title: "Out of room",
      text: "At Load_max {start.loadMax}, all {circuits} circuits still fit on the {nodes} nodes, and use {start.usage} KB/s·ms.",
      scene: "crowd",
      prepare: [set({ loadMax: 2 }), SETTLE],
      claims: ["rejected == 0"],
      question: {
        ask: "What does total usage do at Load_max 1?",
        choices: ["It rises steeply", "It stays the same", "It falls"],
        answer: 3,
        explanation:
          "It falls to {usage}, but only because {rejected} circuits found no room and were rejected. Those that run are {aboveOptimal} above their optimum. Never read a cost without asking who was served.",
        play: [set({ loadMax: 1 })],
        claims: ["usage < 0.8 * start.usage", "rejected == circuits - nodes", "aboveOptimal > start.aboveOptimal"],
      },
    },
  ],
};
