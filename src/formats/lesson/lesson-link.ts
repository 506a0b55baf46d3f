import { InputError } from "../../core/input-error.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { packLink, unpackLink } from "../link.ts";
import { counted, inFile, quote } from "../messages.ts";
import { suggest } from "../scenario/fields.ts";
import { readLesson } from "./read-lesson.ts";

export interface LinkedStep {
  lesson: Lesson;
  /** The fragment up to the step's number. */
  address: string;
  index: number;
}

/** A fragment that holds the whole lesson. A step's number follows it, after a "/". */
export function encodeLesson(lesson: Lesson): string {
  return packLink("lesson", JSON.stringify(lesson));
}

/** `known` gives the lessons that a link may name, by the part of it between "=" and "/". */
export function decodeLessonLink(fragment: string, known: Record<string, Lesson>): LinkedStep {
  return inFile("This link", () => {
    const [, key = "", number = "1"] = /^#?lesson=(\d+\.[\w-]*|[\w-]*)(?:\/(\d+))?/.exec(fragment) ?? [];
    const isNamed = Object.hasOwn(known, key);
    if (!isNamed && !/^\d+\./.test(key)) {
      throw new InputError(`there is no lesson ${quote(key)}. ${suggest(key, Object.keys(known))}`);
    }
    const lesson = isNamed ? known[key] : readLesson(unpackLink("lesson", fragment)).lesson;
    const index = Number(number) - 1;
    if (!lesson.steps[index]) {
      throw new InputError(
        `it asks for step ${number}, but ${quote(lesson.title)} has ${counted(lesson.steps.length, "step")}.`,
      );
    }
    return { lesson, address: `lesson=${key}`, index };
  });
}
