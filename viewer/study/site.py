"""The pages for a study's participants. These pages refer to users, questions and media by number, not by id."""

import math
import re
from functools import lru_cache
from http import HTTPStatus
from threading import Lock

from cueforge.evaluate.answering.builder import refusal_of
from cueforge.evaluate.scoring.rules import RULES
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.history import Question
from cueforge.schemas.records.study import Form
from cueforge.viewer.media import stripped
from cueforge.viewer.pages import render, static
from cueforge.viewer.server import Request, Response, plain, redirect
from cueforge.viewer.study.baseline import score
from cueforge.viewer.study.enrolment import name_key
from cueforge.viewer.study.folder import Folder, Given
from cueforge.viewer.study.material import Material

_ROUTE = re.compile(r"people/([0-9a-f]{16})(?:/([0-9]{1,6})(?:/(answer|submit|[0-9]{1,6}))?)?")
_LONGEST_NAME, _LONGEST_REPLY = 80, 2000


def _given(question: Question, text: str, seconds: str) -> Given:
    """Parse an answer that a page sent.

    Raise ValueError unless the text is an option's letter or is free text that is short enough, and the time is valid.
    """
    text = text.replace("\r\n", "\n").strip()
    letters = [option.letter for option in question.options]
    if (text not in letters if letters else len(text) > _LONGEST_REPLY) or not 0 <= float(seconds) < math.inf:
        raise ValueError(text)
    return Given(text, float(seconds))


class Collector:
    """The web app that enrols participants, shows their forms and saves their answers."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._lock = folder, Lock()
        self._material = lru_cache(16)(lambda user: Material(folder.users[user], folder.study))

    def score(self) -> None:
        with self._lock:
            score(self._folder)

    def __call__(self, request: Request) -> Response | None:
        path, form = request
        if not path:
            return self._welcome() if form is None else self._join(form)
        found = _ROUTE.fullmatch(path)
        if not found or not (person := self._folder.people.get(found[1])):
            return static(path) if form is None else None
        if found[2] is None:
            return render(
                "forms", path, here=path, person=person, asked=self._folder.study.asked, users=self._folder.users
            )
        if not 0 <= (place := int(found[2]) - 1) < len(person.forms):
            return None
        if (held := person.forms[place]).provisional:
            with self._lock:
                held = self._folder.open_form(found[1], place)
        material = self._material(held.user)
        if form is not None:
            post = {"answer": self._save, "submit": self._submit}.get(found[3])
            with self._lock:
                return post(found[1], place, material, form) if post else None
        if found[3] is None:
            return self._form_page(path, material, held)
        medium = material.files.get(int(found[3])) if found[3].isdigit() else None
        return stripped(Store(self._folder.split.url), medium.path or "", medium.kind) if medium else None

    def _form_page(self, path: str, material: Material, form: Form) -> Response:
        folder, rules = self._folder, RULES[self._folder.scoring]
        figures = material.figures(folder.percepts(material.user), rules.names_photos)
        advice = {"dates": rules.dates, "refusal": refusal_of(folder.scoring, folder.split.manifest.language)}
        return render("form", path, here=path, one=material, figures=figures, form=form, terms=folder.terms, **advice)

    def _welcome(self, name: str = "", fault: str | None = None) -> Response:
        return render("welcome", "", terms=self._folder.terms, name=name, fault=fault)

    def _join(self, form: dict[str, str]) -> Response:
        """Enrol a new participant, or let a known participant continue.

        Only the Begin button enrols, because someone who was enrolled twice by mistake could see both twins.
        """
        name = " ".join(form.get("name", "").split())
        if not name_key(name) or len(name) > _LONGEST_NAME:
            return plain(f"Go back, and give a name of up to {_LONGEST_NAME} letters.", HTTPStatus.BAD_REQUEST)
        with self._lock:
            person = self._folder.find(name)
            if "begin" in form:
                return self._welcome(name, "taken") if person else redirect(f"people/{self._folder.enrol(name)}")
            return redirect(f"people/{person}") if person else self._welcome(name, "unknown")

    def _save(self, person: str, place: int, material: Material, form: dict[str, str]) -> Response:
        if self._folder.people[person].forms[place].submitted:
            return plain("This form is submitted, and cannot change.", HTTPStatus.CONFLICT)
        try:
            question = dict(enumerate(material.questions, 1))[int(form["question"])]
            given = _given(question, form["text"], form["seconds"])
        except (LookupError, ValueError):
            return plain("That is not among this form's options, or is too long.", HTTPStatus.BAD_REQUEST)
        self._folder.reply(person, place, question.id, given)
        return plain("Saved")

    def _submit(self, person: str, place: int, material: Material, form: dict[str, str]) -> Response:
        """Submit a form with the answers in this request.

        The page sends every answer that it shows, since the answers saved earlier may come from another tab.
        """
        numbered = dict(enumerate(material.questions, 1))
        if left := sum(not form.get(f"q{number}", "").strip() for number in numbered):
            return plain(f"Not submitted: {left} questions have no answer yet.", HTTPStatus.CONFLICT)
        try:
            answers = {
                question.id: _given(question, form[f"q{number}"], form.get(f"seconds{number}", "0"))
                for number, question in numbered.items()
            }
        except ValueError:
            return plain("Not submitted: an answer is not among the options, or is too long.", HTTPStatus.BAD_REQUEST)
        held = self._folder.people[person].forms[place]
        if not held.submitted:
            self._folder.submit(person, place, answers)
            score(self._folder)
        elif held.answers != {question: given.text for question, given in answers.items()}:
            refusal = "Not submitted: this form was already submitted with other answers. Reload the page to see them."
            return plain(refusal, HTTPStatus.CONFLICT)
        return redirect(f"people/{person}")
