import { report, tell } from "../../store/actions.ts";
import { useLesson, whileBusy } from "../../store/lesson.ts";

type Player = typeof import("./player.ts");

/** The player, the lessons and their reader are not in the first download. Returns whether `use` succeeded. */
function withPlayer(failure: string, use: (player: Player) => Promise<void>): Promise<boolean> {
  return whileBusy(async () => use(await import("./player.ts"))).then(
    () => true,
    (error) => {
      report(failure, error);
      return false;
    },
  );
}

/** Returns whether the fragment opened a lesson. Any other, as after Back, ends the one that is playing. */
export async function followLessonLink(fragment: string): Promise<boolean> {
  if (fragment.startsWith("lesson"))
    return withPlayer("That link could not be opened", ({ follow }) => follow(fragment));
  if (useLesson.getState().place) await withPlayer("The lesson could not be left", ({ leave }) => leave());
  return false;
}

useLesson.subscribe(({ arrived }) => {
  if (!arrived) return;
  useLesson.setState({ arrived: null });
  void withPlayer("That lesson could not be opened", async ({ play }) => {
    await play(arrived.lesson);
    tell(`Opened ${arrived.lesson.title}`, arrived.warnings);
  });
});
