"""The pages for a study's participants. These pages refer to users, questions and media by number, not by id."""

import math
from functools import lru_cache
from http import HTTPStatus
from threading import Lock

from flask import abort, redirect, request
from werkzeug import Response

from cueforge.evaluate.answering.builder import refusal_of
from cueforge.evaluate.scoring.rules import RULES
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.history import Question
from cueforge.schemas.records.study import Form, Submission
from cueforge.viewer.media import without_metadata
from cueforge.viewer.pages import render, static
from cueforge.viewer.server import create_app, plain, send
from cueforge.viewer.study.baseline import score
from cueforge.viewer.study.enrolment import name_key
from cueforge.viewer.study.folder import PostedAnswer, StudyFolder
from cueforge.viewer.study.material import Material

_LONGEST_NAME, _LONGEST_REPLY = 80, 2000


def _parse_answer(question: Question, text: str, seconds: str) -> PostedAnswer:
    """Parse an answer that a page sent.

    Raise ValueError unless the text is an option's letter or is free text that is short enough, and the time is valid.
    """
    text = text.replace("\r\n", "\n").strip()
    letters = [option.letter for option in question.options]
    valid = text in letters if letters else len(text) <= _LONGEST_REPLY
    if not valid or not 0 <= float(seconds) < math.inf:
        raise ValueError(text)
    return PostedAnswer(text, float(seconds))


def _redirect_home(person: str) -> Response:
    return redirect(f"/people/{person}", HTTPStatus.SEE_OTHER)


class Questionnaire:
    """The web app that enrols participants, shows their forms and saves their answers.

    In a route, `person` is a participant's id, and `number` counts that participant's forms from 1.
    """

    def __init__(self, folder: StudyFolder) -> None:
        self._folder, self._lock = folder, Lock()
        self._material = lru_cache(16)(lambda user: Material(folder.users[user], folder.study))
        self.app = app = create_app()
        app.get("/")(self._welcome_page)
        app.post("/")(self._join)
        app.get("/static/<name>")(self._static_file)
        app.get("/people/<person>")(self._home_page)
        app.get("/people/<person>/<int:number>")(self._form_page)
        app.get("/people/<person>/<int:number>/<int:medium>")(self._medium)
        app.post("/people/<person>/<int:number>/answer")(self._save)
        app.post("/people/<person>/<int:number>/submit")(self._submit)

    def score(self) -> None:
        with self._lock:
            score(self._folder)

    def _participant(self, person: str) -> Submission:
        return self._folder.people.get(person) or abort(HTTPStatus.NOT_FOUND)

    def _open_form(self, person: str, number: int) -> Form:
        forms = self._participant(person).forms
        if not 1 <= number <= len(forms):
            abort(HTTPStatus.NOT_FOUND)
        if not forms[number - 1].provisional:
            return forms[number - 1]
        with self._lock:
            return self._folder.open_form(person, number - 1)

    def _numbered_questions(self, person: str, number: int) -> dict[int, Question]:
        return dict(enumerate(self._material(self._open_form(person, number).user).questions, 1))

    def _static_file(self, name: str) -> Response:
        return send(static(f"static/{name}"))

    def _welcome_page(self, name: str = "", error: str | None = None) -> Response:
        return send(render("welcome", "", terms=self._folder.terms, name=name, error=error))

    def _home_page(self, person: str) -> Response:
        values = {"person": self._participant(person), "asked": self._folder.study.asked, "users": self._folder.users}
        return send(render("forms", f"people/{person}", **values))

    def _form_page(self, person: str, number: int) -> Response:
        folder, form = self._folder, self._open_form(person, number)
        material, rules = self._material(form.user), RULES[folder.scoring]
        page = render(
            "form",
            f"people/{person}/{number}",
            material=material,
            figures=material.figures(folder.percepts(material.user), rules.names_photos),
            form=form,
            terms=folder.terms,
            dates=rules.dates,
            refusal=refusal_of(folder.scoring, folder.split.manifest.language),
        )
        return send(page)

    def _medium(self, person: str, number: int, medium: int) -> Response:
        files = self._material(self._open_form(person, number).user).files
        found = files.get(medium) or abort(HTTPStatus.NOT_FOUND)
        return send(without_metadata(Store(self._folder.split.url), found.path or "", found.kind))

    def _join(self) -> Response:
        """Enrol a new participant, or let a known participant continue.

        Only the Begin button enrols, because someone who was enrolled twice by mistake could see both twins.
        """
        name = " ".join(request.form.get("name", "").split())
        if not name_key(name) or len(name) > _LONGEST_NAME:
            return plain(f"Go back, and give a name of up to {_LONGEST_NAME} letters.", HTTPStatus.BAD_REQUEST)
        with self._lock:
            person = self._folder.find(name)
            if "begin" in request.form:
                return self._welcome_page(name, "taken") if person else _redirect_home(self._folder.enrol(name))
            return _redirect_home(person) if person else self._welcome_page(name, "unknown")

    def _save(self, person: str, number: int) -> Response:
        questions, posted = self._numbered_questions(person, number), request.form
        with self._lock:
            if self._participant(person).forms[number - 1].submitted:
                return plain("This form is submitted, and cannot change.", HTTPStatus.CONFLICT)
            try:
                question = questions[int(posted["question"])]
                answer = _parse_answer(question, posted["text"], posted["seconds"])
            except (LookupError, ValueError):
                return plain("That is not among this form's options, or is too long.", HTTPStatus.BAD_REQUEST)
            self._folder.reply(person, number - 1, question.id, answer)
        return plain("Saved")

    def _submit(self, person: str, number: int) -> Response:
        """Submit a form with the answers in this request.

        The page sends every answer that it shows, since the answers saved earlier may come from another tab.
        """
        questions, posted = self._numbered_questions(person, number), request.form
        if unanswered := sum(not posted.get(f"q{n}", "").strip() for n in questions):
            return plain(f"Not submitted: {unanswered} questions have no answer yet.", HTTPStatus.CONFLICT)
        try:
            answers = {
                question.id: _parse_answer(question, posted[f"q{n}"], posted.get(f"seconds{n}", "0"))
                for n, question in questions.items()
            }
        except ValueError:
            return plain("Not submitted: an answer is not among the options, or is too long.", HTTPStatus.BAD_REQUEST)
        with self._lock:
            form = self._participant(person).forms[number - 1]
            if not form.submitted:
                self._folder.submit(person, number - 1, answers)
                score(self._folder)
            elif form.answers != {question: answer.text for question, answer in answers.items()}:
                text = "Not submitted: this form was already submitted with other answers. Reload the page to see them."
                return plain(text, HTTPStatus.CONFLICT)
        return _redirect_home(person)
