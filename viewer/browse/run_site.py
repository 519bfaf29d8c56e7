"""A run's pages, added to the pages of its split."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain

from cueforge.evaluate.perception.percepts import PERCEPTS, Perception
from cueforge.evaluate.report.labels import labels_line
from cueforge.evaluate.report.page import html
from cueforge.evaluate.report.tables import tables
from cueforge.evaluate.runs.files import REPORT
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Result
from cueforge.viewer.browse.recalled import Recalls
from cueforge.viewer.browse.split_site import SplitSite
from cueforge.viewer.browse.user_view import UserView
from cueforge.viewer.pages import Figure
from cueforge.viewer.server import Content


class RunSite:
    home = "run.html"

    def __init__(self, run: Store, result: Result, answers: Sequence[Answer], split: SplitSite) -> None:
        self._run, self._result, self._all, self._split = run, result, answers, split
        order = {row.setting: number for number, row in enumerate(result.rows)}
        # By user, then by question.
        self._answers: dict[str, dict[str, list[Answer]]] = {}
        for answer in sorted(answers, key=lambda answer: order[answer.setting]):
            self._answers.setdefault(answer.user, {}).setdefault(answer.question, []).append(answer)
        self._figures, self._recalls = lru_cache(8)(self._perceived), lru_cache(8)(self._recalled)
        split.tabs = {"run.html": "Run", REPORT: "Report"} | split.tabs
        split.answered = frozenset(self._answers.keys() & {user.id for user in split.split.users})

    def _recalled(self, user: str) -> Recalls:
        answers = chain.from_iterable(self._answers[user].values())
        return Recalls(self._run, self._result.rows, self._split.split.manifest, self._split.view(user), answers)

    def _perceived(self, user: str) -> dict[str, Figure]:
        """Return the user's media as figures, each with the captions and transcripts that this run made."""
        view = self._split.view(user)
        figures, rows = dict(view.figures), self._result.rows
        perceptions = (Perception(row.captions, audio) for row in rows if row.captions for audio in (row.audio, None))
        for perception in dict.fromkeys(perceptions):
            file = perception.file(view.user)
            if not self._run.exists(file):
                continue
            for medium, percept in PERCEPTS.validate_json(self._run.read(file)).items():
                level = perception.captions if figures[medium].kind == "image" else perception.audio
                text = " ".join(filter(None, (percept.speech, percept.description and f"[{percept.description}]")))
                words = dict.fromkeys([*figures[medium].words, (f"perceived ({level})", text or "nothing")])
                figures[medium] = replace(figures[medium], words=tuple(words))
        return figures

    @cached_property
    def _report(self) -> Content:
        """Render the report again, since the stored file may come from anyone and cannot be trusted."""
        return Content(html(self._result, self._all).encode())

    def _question_page(self, path: str, view: UserView, number: int) -> Content | None:
        answers = self._answers[view.user.id]
        asked = [view.numbers[question.id] for question in view.questions if question.id in answers]
        if number not in asked:
            return None
        question = view.questions[number - 1]
        values = {"question": question, "answers": answers[question.id], "asked": asked, "number": number}
        figures, recalls = self._figures(view.user.id), self._recalls(view.user.id)
        return self._split.page("answer", path, view=view, figures=figures, recalls=recalls, **values)

    def get(self, path: str) -> Content | None:
        """Return the page, script or medium at a path, or None if there is none."""
        if path == REPORT:
            return self._report
        if path == "run.html":
            return self._split.page("run", path, result=self._result, table=tables({"": self._result}, ())[0])
        found = re.fullmatch(r"answers/([^/]+)(?:/([0-9]{1,9}))?\.html", path)
        if not found or found[1] not in self._split.answered:
            return self._split.get(path)
        view = self._split.view(found[1])
        if found[2]:
            return self._question_page(path, view, int(found[2]))
        values = {
            "answers": self._answers[found[1]],
            "rows": self._result.rows,
            "labels_line": labels_line(self._result),
        }
        return self._split.page("answers", path, view=view, **values)

    def paths(self) -> Iterator[str]:
        yield from ("run.html", REPORT)
        for user in sorted(self._split.answered):
            numbers = self._split.view(user).numbers
            yield f"answers/{user}.html"
            yield from (f"answers/{user}/{numbers[question]}.html" for question in self._answers[user])
        yield from self._split.paths()
