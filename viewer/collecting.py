"""The participants' pages. Users, questions and media go by number there."""

import math
import re
from functools import lru_cache
from http import HTTPStatus
from threading import Lock

from cueforge.evaluate.keyed import refusal_of
from cueforge.evaluate.rules import RULES
from cueforge.schemas.store import Store
from cueforge.schemas.study import Form
from cueforge.viewer.baseline import score
from cueforge.viewer.material import Material
from cueforge.viewer.media import stripped
from cueforge.viewer.pages import render, static
from cueforge.viewer.server import Request, Response, plain, redirect
from cueforge.viewer.study import Folder, person_of

_ROUTE = re.compile(r"people/([0-9a-f]{16})(?:/([0-9]{1,6})(?:/(answer|submit|[0-9]{1,6}))?)?")
_LONGEST_NAME, _LONGEST_REPLY = 80, 2000


class Collector:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._lock = folder, Lock()
        self._material = lru_cache(16)(lambda user: Material(folder.users[user], folder.study))

    def score(self) -> None:
        with self._lock:
            score(self._folder)

    def __call__(self, request: Request) -> Response | None:
        path, form = request
        if not path:
            return render("welcome", path, terms=self._folder.terms, fault=None) if form is None else self._join(form)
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
            return self._form_page(path, material, person.forms[place])
        medium = material.files.get(int(found[3])) if found[3].isdigit() else None
        return stripped(Store(self._folder.split.url), medium.path or "", medium.kind) if medium else None

    def _form_page(self, path: str, material: Material, form: Form) -> Response:
        folder, rules = self._folder, RULES[self._folder.scoring]
        figures = material.figures(folder.percepts(material.user), rules.names_photos)
        advice = {"dates": rules.dates, "refusal": refusal_of(folder.scoring, folder.split.manifest.language)}
        return render("form", path, here=path, one=material, figures=figures, form=form, terms=folder.terms, **advice)

    def _join(self, form: dict[str, str]) -> Response:
        if not 0 < len(name := " ".join(form.get("name", "").split())) <= _LONGEST_NAME:
            return plain(f"Go back, and give a name of up to {_LONGEST_NAME} letters.", HTTPStatus.BAD_REQUEST)
        with self._lock:
            if (person_of(name) in self._folder.people) != ("again" in form):  # a slip would show somebody a twin
                fault = "Nobody has begun under that name" if "again" in form else "That name is taken"
                return render("welcome", "", terms=self._folder.terms, fault=fault)
            return redirect(f"people/{self._folder.join(name)}")

    def _post(self, person: str, place: int, material: Material, action: str, form: dict[str, str]) -> Response | None:
        held = self._folder.people[person].forms[place]
        if action == "submit":
            if left := sum(question.id not in held.answers for question in material.questions):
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
