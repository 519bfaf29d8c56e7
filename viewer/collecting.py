"""The participants' pages. Users, questions and media go by number there, and no page is made from gold.

Only the oracle's history depends on it: that shows which rounds hold a question's evidence.
"""

import math
import re
from functools import lru_cache
from http import HTTPStatus
from threading import Lock

from cueforge.evaluate.keyed import refusal_of
from cueforge.evaluate.oracle import evidence_of
from cueforge.evaluate.perception import as_given
from cueforge.evaluate.rules import RULES
from cueforge.schemas.base import fingerprint
from cueforge.schemas.history import Session
from cueforge.schemas.store import Store
from cueforge.viewer.baseline import score
from cueforge.viewer.media import stripped
from cueforge.viewer.pages import Figure, render, static
from cueforge.viewer.server import Request, Response, plain, redirect
from cueforge.viewer.study import Folder

_ROUTE = re.compile(r"people/([0-9a-f]{16})(?:/([0-9]{1,6})(?:/(answer|submit|[0-9]{1,6}))?)?")
_LONGEST_NAME, _LONGEST_REPLY = 80, 2000


class _Material:
    """What is shown of one user."""

    def __init__(self, folder: Folder, name: str) -> None:
        user, terms = folder.users[name], folder.terms
        self.name, self.sessions = user.name, user.sessions()
        asked = (one for one in user.questions() if one.id in folder.study.asked[name])
        self.questions = sorted(asked, key=lambda one: fingerprint(terms.seed, one.id))  # a split's order may tell
        self._evidence = evidence_of(user, False) if terms.history == "oracle" else {}
        wanted, percepts = set().union(*folder.shown(user)), folder.percepts(user)
        media = sorted(
            (one for one in user.media() if one.id in wanted), key=lambda one: fingerprint(one.id, one.sha256)
        )
        self.files = {number: one for number, one in enumerate(media) if one.path and not terms.captions}
        self.figures = {}
        for number, medium in enumerate(media):
            percept = percepts.get(medium.id) or as_given(medium)
            words = [
                ("said", percept.speech),
                ("shows" if medium.kind == "image" else "behind it", percept.description),
            ]
            words = [(label, text) for label, text in words if text and number not in self.files]
            words += [("id", medium.id)] * (RULES[folder.scoring].names_photos and medium.kind == "image")
            self.figures[medium.id] = Figure(medium.kind, str(number) if number in self.files else None, tuple(words))

    def evidence(self, question: str) -> list[Session]:
        kept = ((one, tuple(r for r in one.rounds if r.id in self._evidence[question])) for one in self.sessions)
        return [session.model_copy(update={"rounds": rounds}) for session, rounds in kept if rounds]


class Collector:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._lock = folder, Lock()
        self._material = lru_cache(16)(lambda user: _Material(folder, user))

    def score(self) -> None:
        with self._lock:
            score(self._folder)

    def __call__(self, request: Request) -> Response | None:
        path, form = request
        if not path:
            return render("welcome", path, terms=self._folder.terms) if form is None else self._join(form)
        found = _ROUTE.fullmatch(path)
        if not found or not (person := self._folder.people.get(found[1])):
            return static(path) if form is None else None
        if found[2] is None:
            return render(
                "forms", path, here=path, person=person, asked=self._folder.study.asked, users=self._folder.users
            )
        if not 0 <= (place := int(found[2]) - 1) < len(person.forms):
            return None
        material = self._material(person.forms[place].user)
        if form is not None:
            with self._lock:
                return self._post(found[1], place, material, found[3], form)
        if found[3] is None:
            rules, language = RULES[self._folder.scoring], self._folder.split.manifest.language
            values = {
                "terms": self._folder.terms,
                "dates": rules.dates,
                "refusal": refusal_of(self._folder.scoring, language),
            }
            return render("form", path, here=path, one=material, form=person.forms[place], person=person, **values)
        medium = material.files.get(int(found[3])) if found[3].isdigit() else None
        return stripped(Store(self._folder.split.url), medium) if medium else None

    def _join(self, form: dict[str, str]) -> Response:
        if not 0 < len(name := " ".join(form.get("name", "").split())) <= _LONGEST_NAME:
            return plain(f"Go back, and give a name of up to {_LONGEST_NAME} letters.", HTTPStatus.BAD_REQUEST)
        with self._lock:
            return redirect(f"people/{self._folder.join(name)}")

    def _post(self, person: str, place: int, material: _Material, action: str, form: dict[str, str]) -> Response | None:
        held = self._folder.people[person].forms[place]
        if action == "submit":
            if left := sum(question.id not in held.replies for question in material.questions):
                return plain(f"{left} questions have no answer yet. Go back, and answer them.", HTTPStatus.CONFLICT)
            if not held.submitted:
                self._folder.submit(person, place)
                score(self._folder)
            return redirect(f"people/{person}")
        if action != "answer":
            return None
        if held.submitted:
            return plain("This form is submitted, and cannot change.", HTTPStatus.CONFLICT)
        try:
            question = dict(enumerate(material.questions, 1))[int(form["question"])]
            text, seconds = form["text"].strip(), float(form["seconds"])
        except (LookupError, ValueError):
            return plain("That is no answer to a question of this form.", HTTPStatus.BAD_REQUEST)
        letters = [option.letter for option in question.options]
        if (text not in letters if letters else len(text) > _LONGEST_REPLY) or not 0 <= seconds < math.inf:
            return plain("That is not among the options, or is too long.", HTTPStatus.BAD_REQUEST)
        self._folder.reply(person, place, question.id, text, seconds)
        return plain("Saved")
