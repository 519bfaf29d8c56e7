"""The submitted forms of a study, scored as a run."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cueforge.evaluate.answering.builder import AnswerBuilder
from cueforge.evaluate.answering.outcomes import Response
from cueforge.evaluate.runs.files import ANSWERS, RESULT, SPLIT_URL, finish
from cueforge.evaluate.scoring.letters import expected_letters
from cueforge.schemas.base import FORMAT_VERSION, release
from cueforge.schemas.documents import dump
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Head, Result, Setup
from cueforge.schemas.records.study import Form, Submission
from cueforge.viewer.study.folder import StudyFolder
from cueforge.viewer.study.posted import clean_text

Forms = dict[str, list[tuple[int, Form]]]
"""The submitted forms by user id, each with its participant's number."""


def _answers(folder: StudyFolder, setup: Setup, forms: Forms) -> Iterator[Answer]:
    for user in (folder.users[name] for name in sorted(forms)):
        shown = folder.material(user.id)
        builder = AnswerBuilder(user, folder.scoring, folder.split.manifest.language)
        for question in shown.questions:
            letters = {option.letter: option.letter for option in question.options}
            media = [] if folder.terms.captions else shown.media_for(question)
            sent = Counter(medium.kind for medium in media if medium.path)
            unsent = Counter(medium.kind for medium in media if not medium.path)
            blank = Response("ok", letters, sent=sent, unsent=unsent)
            for repeat, (person, form) in enumerate(forms[user.id]):
                reply = form.replies[question.id]
                choice = clean_text(reply.text).replace("\n", " ")
                response = replace(blank, reply=reply.text, choice=choice, person=person, seconds=reply.seconds)
                yield builder.build(question, setup, repeat, response)


def _notes(folder: StudyFolder, people: Sequence[Submission], answers: Sequence[Answer]) -> Iterator[str]:
    firsts = [answer for answer in answers if not answer.repeat]
    yield f"People answered {len(firsts)} of the split's {folder.split.counts['questions']} questions."
    forms = (form for person in people for form in person.forms)
    if pending := sum(len(form.answers) for form in forms if not form.submitted):
        yield f"{pending} answers are in forms that are not submitted, and do not count."
    if folder.study.whole_sessions:
        yield "The oracle showed whole sessions, since some questions name no round."
    if as_text := sum(bool(answer.unsent) for answer in firsts):
        yield f"With {as_text} questions, people read a source's words for media that have no file."


def score(folder: StudyFolder) -> Result | None:
    """Score the submitted forms, and write them as a run in the study's folder. Return None if there are none."""
    terms, forms = folder.terms, defaultdict(list)
    people = sorted(folder.people.values(), key=lambda person: person.number)
    for person in people:
        for form in person.forms:
            if form.submitted:
                forms[form.user].append((person.number, form))
    if not forms:
        return None
    setup = Setup(
        setting=f"people {terms.history} {'text' if terms.captions else 'multimodal'}",
        memory="people",
        captions=terms.captions,
        audio=terms.audio,
        evidence="text" if terms.captions else "media",
    )
    answers = list(_answers(folder, setup, forms))
    head = Head(
        kind="run",
        format_version=FORMAT_VERSION,
        source=release(),
        split_hash=folder.study.split_hash,
        users=len(forms),
        settings=terms.model_dump(mode="json", exclude={"models"}),
        models=terms.models,
        expected_letters=expected_letters(answers),
        notes=tuple(_notes(folder, people, answers)),
    )
    folder.store.delete(RESULT)
    folder.store.write(SPLIT_URL, folder.split.url.encode())
    folder.store.write(ANSWERS, b"".join(dump("answer", answer, ANSWERS, indent=None) for answer in answers))
    return finish(folder.store, head, [setup], answers)
