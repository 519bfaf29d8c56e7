"""Reflexion (Shinn et al., 2023). There is no reward here, so the memory quizzes itself on each new session."""

from collections import deque
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.stemming import content
from cueforge.evaluate.memories.common.prompter import Prompter, PrompterOptions, text_with_dates
from cueforge.schemas.base import Positive
from cueforge.schemas.records.history import Question


class ReflexionOptions(PrompterOptions):
    lessons: Positive = 3
    trials: Positive = 3
    match: Annotated[float, Field(gt=0, le=1)] = 0.5
    reply_tokens: Positive = 96


def _overlap(question: str, answer: str, guess: str) -> float:
    """Return the share of the answer's content words that the guess has.

    Words from the question do not count, unless the answer has no other words, as when the question offers a choice.
    """
    wanted = content(answer) - content(question) or content(answer)
    if not wanted:
        return float(_alphanumeric(answer) == _alphanumeric(guess))
    return len(wanted & content(guess)) / len(wanted)


def _alphanumeric(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


class Reflexion(Memory):
    roles = ("answer",)
    Options = ReflexionOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: ReflexionOptions = context.options
        self._ask = Prompter(context)
        self._history: list[Entry] = []
        self._lessons: deque[Entry] = deque(maxlen=self._options.lessons)

    async def write(self, session: Sequence[Entry]) -> None:
        self._history += session
        if not session:
            return
        ask, chat, tokens = self._ask, text_with_dates(session), self._options.reply_tokens
        quiz = await ask.fields(ask.prompts.quiz, chat, labels=("question", "answer"), tokens=tokens)
        if not quiz:
            return
        question, answer = quiz["question"], quiz["answer"]
        for _ in range(self._options.trials):
            lessons = "\n".join(lesson.text for lesson in self._lessons)
            guess = await ask.text(ask.prompts.guess, lessons, question, tokens=tokens) or ""
            if _overlap(question, answer, guess) >= self._options.match:
                self.context.count("trials passed")
                return
            self.context.count("trials failed")
            new_lesson = await ask.text(ask.prompts.lesson, lessons, chat, question, guess, answer, tokens=tokens)
            text = ask.prompts.as_lesson.format(new_lesson)
            if not new_lesson or any(lesson.text == text for lesson in self._lessons):
                return  # another trial would be the same
            self._lessons.append(Entry(text, session[-1].date))
            self.context.count("lessons")

    async def recall(self, question: Question) -> Sequence[Entry]:
        return [*self._history, *self._lessons]
