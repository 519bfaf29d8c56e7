"""What the review's page shows of one question, for a user and for their twin."""

from dataclasses import dataclass

from cueforge.factory.review.changes import reviewed
from cueforge.factory.review.wording import reworded
from cueforge.schemas.records.gold import Key, MediumTruth
from cueforge.schemas.records.history import Medium, Question, Round, Session
from cueforge.schemas.review.resolving import Item, Review


@dataclass(frozen=True)
class Shown:
    """A photo or a clip on the page."""

    medium: Medium
    truth: MediumTruth | None
    number: int
    """Its number among the question's media, by which a key names it."""
    remade: bool
    pending: str | None
    """What became of a request for it that is not met."""


@dataclass(frozen=True)
class Side:
    """A question's key and evidence for one user. A twin's has only the rounds that differ."""

    name: str
    key: Key
    evidence: list[tuple[Session, Round]]
    media: dict[str, Shown]


@dataclass(frozen=True)
class QuestionView:
    original: Question
    question: Question
    sides: list[Side]
    companions: list[str]
    fingerprint: str


def view_of(review: Review, item: Item, *, as_generated: bool) -> QuestionView:
    """Return a question with its rewording. It has the media that were made again, unless `as_generated`."""
    family, verdict = review.originals[item.user], review.verdicts.get(item)
    now = family.documents if as_generated else reviewed(family, review).documents
    ids, tried = family.media_of(item.question), review.originals.applied.takes
    waiting = {
        one.medium: "could not be made again" if one.key in tried else "to be made again"
        for one in review.unmade()
        if one.item.user == item.user
    }
    sides: list[Side] = []
    for user in family.asking(item.question):
        old, media = family.documents[user], {}
        for number, id in enumerate(ids, 1):
            if id in old.medium:
                new = now[user] if id in now[user].medium else old
                media[id] = Shown(
                    new.medium[id], new.truth.get(id), number, new.medium[id] != old.medium[id], waiting.get(id)
                )
        side = Side(user, old.key[item.question], family.evidence(user, item.question), media)
        sides.append(_differing(side, sides[0]) if sides else side)
    original = family.own.question[item.question]
    wording = review.file.entries[verdict.wording] if verdict and verdict.wording is not None else None
    remade = any(shown.remade for side in sides for shown in side.media.values())
    return QuestionView(
        original,
        reworded(original, wording) if wording else original,
        [side for side in sides if side is sides[0] or side.evidence or side.key.answer != sides[0].key.answer],
        [id for id in family.group_of(item.question) if id != item.question],
        family.fingerprint(item.question) + ("-remade" if remade else ""),
    )


def _differing(twin: Side, user: Side) -> Side:
    def content(side: Side, round_: Round) -> object:
        return round_, [side.media[id].medium for message in round_.messages for id in message.media]

    same = [content(user, round_) for _, round_ in user.evidence]
    return Side(twin.name, twin.key, [pair for pair in twin.evidence if content(twin, pair[1]) not in same], twin.media)
