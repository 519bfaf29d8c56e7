"""The pages for a study's participants. These pages refer to users, questions and media by number, not by id."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from http import HTTPStatus

from flask import abort, jsonify, request
from werkzeug import Response

from cueforge.evaluate.answering.builder import refusal_of
from cueforge.evaluate.scoring.rules import RULES
from cueforge.schemas.base import fingerprint
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.history import Question
from cueforge.schemas.records.study import Form
from cueforge.viewer.media import without_metadata
from cueforge.viewer.pages import render, static
from cueforge.viewer.server import plain, send
from cueforge.viewer.study.entrances import ByName, Entrance
from cueforge.viewer.study.folder import StudyFolder
from cueforge.viewer.study.posted import LONGEST_REPLY, NotAnAnswer, PostedAnswer, clean_text, parse_answer
from cueforge.viewer.study.scorer import Scorer


def _rejection(status: HTTPStatus, message: str, problems: Mapping[int, str] | None = None) -> Response:
    """Return a refusal that the page shows in its form. `problems` are shown beside the questions of these numbers."""
    response = jsonify(rejected=message, problems=problems or {})
    response.status_code = status
    return response


class Questionnaire:
    """The web app that shows participants their forms and saves their answers. Close it after serving.

    In a route, `number` counts a participant's forms from 1.
    """

    def __init__(self, folder: StudyFolder, entrance: Entrance | None = None) -> None:
        self._folder, self._scorer = folder, Scorer(folder)
        self._material = lru_cache(16)(folder.material)
        self._entrance = entrance = entrance or ByName(folder)
        self.app, form = entrance.app, f"{entrance.home}/<int:number>"
        routes: list[tuple[str, str, Callable[..., Response]]] = [
            ("GET", "/", entrance.welcome),
            ("POST", "/", entrance.join),
            ("GET", "/alive", self._alive),
            ("GET", "/static/<name>", self._static_file),
            ("GET", entrance.home, self._home_page),
            ("GET", form, self._form_page),
            ("GET", f"{form}/<int:medium>", self._medium),
            ("POST", f"{form}/answer", self._save),
            ("POST", f"{form}/submit", self._submit),
        ]
        for root in entrance.roots:
            for method, rule, view in routes:
                self.app.add_url_rule(root + rule, view_func=view, methods=[method])
        self._scorer.request()  # the last server may have been killed before it had scored

    def close(self) -> None:
        """Take no more answers, and score all that were taken."""
        self._folder.close()
        self._scorer.finish()

    def _open_form(self, number: int) -> Form:
        person = self._entrance.person()
        forms = self._folder.people[person].forms
        if not 1 <= number <= len(forms):
            abort(HTTPStatus.NOT_FOUND)
        if not forms[number - 1].provisional:
            return forms[number - 1]
        with self._folder.changing():
            return self._folder.open_form(person, number - 1)

    def _numbered_questions(self, number: int) -> dict[int, Question]:
        return dict(enumerate(self._material(self._open_form(number).user).questions, 1))

    def _alive(self) -> Response:
        return plain("Alive")

    def _static_file(self, name: str) -> Response:
        return send(static(f"static/{name}"))

    def _home_page(self) -> Response:
        folder = self._folder
        values = {"person": folder.people[self._entrance.person()], "asked": folder.study.asked, "users": folder.users}
        return send(render("forms", self._entrance.home_path(), **values))

    def _form_page(self, number: int) -> Response:
        folder, form = self._folder, self._open_form(number)
        material, rules = self._material(form.user), RULES[folder.scoring]
        page = render(
            "form",
            f"{self._entrance.home_path()}/{number}",
            material=material,
            figures=material.figures(folder.percepts(material.user), rules.names_photos),
            form=form,
            terms=folder.terms,
            dates=rules.dates,
            refusal=refusal_of(folder.scoring, folder.split.manifest.language),
            longest=LONGEST_REPLY,
            # The browser keeps unsaved answers under this key, which must not hold the path's token.
            storage_key=fingerprint(request.path, folder.terms, [question.text for question in material.questions]),
        )
        return send(page)

    def _medium(self, number: int, medium: int) -> Response:
        found = self._material(self._open_form(number).user).files.get(medium) or abort(HTTPStatus.NOT_FOUND)
        return send(without_metadata(Store(self._folder.split.url), found.path or "", found.kind))

    def _save(self, number: int) -> Response:
        person, posted = self._entrance.person(), request.form
        asked = posted.get("question", 0, type=int)
        if not (question := self._numbered_questions(number).get(asked)):
            return _rejection(HTTPStatus.BAD_REQUEST, "This form has no such question. Reload the page.")
        try:
            answer = parse_answer(question, posted["text"], posted["seconds"], posted.get("page", ""))
        except NotAnAnswer as problem:
            return _rejection(HTTPStatus.BAD_REQUEST, str(problem))
        with self._folder.changing():
            if self._folder.people[person].forms[number - 1].submitted:
                return _rejection(HTTPStatus.CONFLICT, "This form is submitted, and cannot change.")
            self._folder.reply(person, number - 1, question.id, answer)
        return plain("Saved")

    def _submitted_answers(self, number: int) -> dict[str, PostedAnswer]:
        """Return this request's answers by question id, or end the request with every question's problem."""
        posted, answers, missing, faulty = request.form, {}, {}, {}
        for n, question in self._numbered_questions(number).items():
            if not (text := clean_text(posted.get(f"q{n}", ""))):
                missing[n] = "Answer this question."
                continue
            seconds, page = posted.get(f"seconds{n}", "0"), posted.get(f"page{n}", "")
            try:
                answers[question.id] = parse_answer(question, text, seconds, page)
            except NotAnAnswer as problem:
                faulty[n] = str(problem)
        if missing:
            counted = f"{len(missing)} questions have" if len(missing) > 1 else "1 question has"
            abort(_rejection(HTTPStatus.CONFLICT, f"Not submitted: {counted} no answer yet.", missing | faulty))
        if faulty:
            abort(_rejection(HTTPStatus.BAD_REQUEST, "Not submitted: correct the answers that are marked.", faulty))
        return answers

    def _submit(self, number: int) -> Response:
        """Submit a form with the answers in this request.

        The page sends every answer that it shows, since the answers saved earlier may come from another tab.
        """
        person, answers = self._entrance.person(), self._submitted_answers(number)
        with self._folder.changing():
            form = self._folder.people[person].forms[number - 1]
            if not form.submitted:
                self._folder.submit(person, number - 1, answers)
                self._scorer.request()
            elif form.answers != {question: answer.text for question, answer in answers.items()}:
                text = "Not submitted: this form was already submitted with other answers. Reload the page to see them."
                return _rejection(HTTPStatus.CONFLICT, text)
        return self._entrance.to_home()
