import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { milliseconds } from "./timing.ts";

/** Each thread compiles the code for itself, so a short job gains little and a long one more. */
const COMMANDS = ["sweep --seeds 4", "sweep --seeds 24", "compare --seeds 24"];

/** The built command on the default scenario, from its start to its exit, once with one thread and once as it comes. */
export function run(): void {
  console.log(`One core against ${availableParallelism()}:`);
  for (const command of COMMANDS) {
    const printed = new Set<string>();
    const [one, all] = [["--jobs", "1"], []].map((jobs) => {
      const args = ["dist/cli/tautline.js", ...command.split(" "), "--json", ...jobs];
      return milliseconds(() => printed.add(execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe" })));
    });
    if (printed.size > 1) throw new Error(`Threads changed the output of "${command}"`);
    const seconds = (time: number): string => `${(time / 1000).toFixed(1)} s`;
    console.log(`${command}: ${seconds(one)} against ${seconds(all)}, ${(one / all).toFixed(2)}× as fast`);
  }
}
