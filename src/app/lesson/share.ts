import { writeLesson } from "../../formats/lesson/write-lesson.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { download } from "../download.ts";
import { copyAddress, fileStem } from "../files/saving.ts";
import { addressOf } from "./player.ts";

export function saveLesson(lesson: Lesson): void {
  download(
    `${fileStem(`${lesson.title}.json`)}.lesson.json`,
    new Blob([writeLesson(lesson)], { type: "application/json" }),
  );
}

export function copyStepLink(lesson: Lesson, index: number): Promise<void> {
  return copyAddress(
    "lesson",
    async () => `${addressOf(lesson)}/${index + 1}`,
    `It opens the lesson at step ${index + 1}.`,
    () => saveLesson(lesson),
  );
}
