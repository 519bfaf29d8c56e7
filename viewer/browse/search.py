"""What the search finds of one user."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cueforge.schemas.records.history import Question, Round
from cueforge.viewer.browse.outcomes import spelled_out
from cueforge.viewer.browse.user_view import UserView


class Entry(NamedTuple):
    anchor: str
    """The place on the user's page. Empty for the user themself."""
    label: str
    """The id of the user, the round or the question. It is searched like the text."""
    text: str


def _joined(parts: Iterable[object], separator: str = " ") -> str:
    return separator.join(map(str, filter(None, parts)))


def _medium(view: UserView, medium: str) -> str:
    """Return a medium's id and words, with its true description if there is gold."""
    figure = view.figures[medium]
    words = [medium, *(text for _, text in figure.words), figure.truth and figure.truth.description]
    return f"[{_joined(dict.fromkeys(words), ' · ')}]"


def _round(view: UserView, round_: Round) -> Iterator[str | None]:
    for message in round_.messages:
        yield from (message.speaker and f"{message.speaker}:", message.text)
        yield from (_medium(view, medium) for medium in message.media)


def _question(view: UserView, question: Question) -> Iterator[str | None]:
    yield _joined([question.text, *(_medium(view, medium) for medium in question.media)])
    if key := view.keys.get(question.id):
        yield f"Answer: {spelled_out(question, key.answer)}"
    yield from (_joined([option.text, option.image and _medium(view, option.image)]) for option in question.options)


def entries(view: UserView) -> Iterator[Entry]:
    """Yield an entry for the user, for each round and for each question."""
    profile = view.profile
    yield Entry("", view.user.id, _joined([view.user.name, profile.occupation, profile.bio], " · "))
    for name, (_, round_) in view.rounds.items():
        yield Entry(view.anchors[name], name, _joined(_round(view, round_)))
    for question in view.questions:
        yield Entry(f"q{view.numbers[question.id]}", question.id, _joined(_question(view, question), " · "))
