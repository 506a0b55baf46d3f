import { Check, X } from "lucide-react";
import type { ReactElement } from "react";
import type { Question } from "../../lessons/lesson.ts";
import { choose } from "./player.ts";
import { verdictOf, Words } from "./Words.tsx";

export function QuestionBox({ question, chosen }: { question: Question; chosen: number | null }): ReactElement {
  const { ask, choices, answer, explanation } = question;
  const isAnswered = chosen !== null;
  return (
    <fieldset className="question">
      <legend>
        <span className="lesson-label">Predict</span> <Words text={ask} />
      </legend>
      {choices.map((choice, i) => {
        const number = i + 1;
        const mark = isAnswered && number === answer ? "right" : number === chosen ? "wrong" : undefined;
        // Once answered, the choices that played no part give their room to the explanation.
        if (isAnswered && !mark) return null;
        return (
          <button key={number} type="button" data-mark={mark} aria-disabled={isAnswered} onClick={() => choose(number)}>
            <span className="lesson-number">
              {mark === "right" && <Check role="img" aria-label="The right answer:" />}
              {mark === "wrong" && <X role="img" aria-label="Your answer:" />}
              {!mark && number}
            </span>{" "}
            <span>
              <Words text={choice} />
            </span>
          </button>
        );
      })}
      {isAnswered && (
        <p className="explanation">
          <strong>{verdictOf(chosen, answer)}</strong> <Words text={explanation} />
        </p>
      )}
    </fieldset>
  );
}
