"""The submitted forms of a study, scored as a run."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from cueforge.evaluate.keyed import Keyed
from cueforge.evaluate.runs import ANSWERS, RESULT, SPLIT_URL, finish
from cueforge.schemas.base import FORMAT_VERSION, release
from cueforge.schemas.documents import dump
from cueforge.schemas.result import Answer, Head, Result, Setup
from cueforge.schemas.study import Form
from cueforge.viewer.study import Folder

Forms = dict[str, list[tuple[int, Form]]]
"""By user, the submitted ones, each with its participant's number."""


def _answers(folder: Folder, setup: Setup, forms: Forms) -> Iterator[Answer]:
    for user in (folder.users[name] for name in sorted(forms)):
        keyed = Keyed(user, folder.scoring, folder.split.manifest.language)
        for question in user.questions():
            letters = {option.letter: option.letter for option in question.options}
            given = [
                (person, form.replies[question.id]) for person, form in forms[user.id] if question.id in form.replies
            ]
            for repeat, (person, reply) in enumerate(given):
                outcome = {"status": "ok", "reply": reply.text, "choice": reply.text}
                yield keyed.answer(
                    question, setup, repeat, letters, outcome | {"person": person, "seconds": reply.seconds}
                )


def _notes(folder: Folder, forms: Forms) -> Iterator[str]:
    answered = sum(len(folder.study.asked[user]) for user in forms)
    yield f"People answered {answered} of the split's {folder.split.counts['questions']} questions."
    if left := sum(len(form.replies) for one in folder.people.values() for form in one.forms if not form.submitted):
        yield f"{left} answers are in forms that are not submitted, and do not count."
    if not folder.terms.captions:
        shown = ((user, set().union(*folder.shown(user))) for user in map(folder.users.__getitem__, forms))
        if absent := sum(not one.path for user, media in shown for one in user.media() if one.id in media):
            yield f"{absent} media have no file, so people read their source's words."


def score(folder: Folder) -> Result | None:
    """None until a form is submitted."""
    terms, forms = folder.terms, defaultdict(list)
    for person in sorted(folder.people.values(), key=lambda one: one.number):
        for form in (form for form in person.forms if form.submitted):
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
        settings=terms.model_dump(mode="json"),
        models={},
        expected_letters=dict(sorted(Counter(one.expected for one in answers if not one.scoring).items())),
        notes=tuple(_notes(folder, forms)),
    )
    folder.store.delete(RESULT)
    folder.store.write(SPLIT_URL, folder.split.url.encode())
    folder.store.write(ANSWERS, b"".join(dump("answer", answer, ANSWERS, indent=None) for answer in answers))
    return finish(folder.store, head, [setup], answers)
