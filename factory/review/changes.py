"""A family's files as the decisions want them. This is pure code, from the originals."""

from dataclasses import dataclass

from cueforge.factory.review.edits import hashes_of
from cueforge.factory.review.wording import reworded
from cueforge.schemas.records.gold import Credit, Drop
from cueforge.schemas.records.review import Changed
from cueforge.schemas.review.originals import Documents, Family, pictures_of
from cueforge.schemas.review.resolving import Item, Review


@dataclass(frozen=True)
class Reviewed:
    documents: dict[str, Documents]
    """By user."""
    changed: Changed
    credits: tuple[Credit, ...]


def reviewed(family: Family, review: Review) -> Reviewed:
    documents = {user: _documents(family, user, review) for user in family.documents}
    pairs = [(family.documents[user], new) for user, new in documents.items()]
    questions = {id for old, new in pairs for id, question in old.question.items() if new.question.get(id) != question}
    remade = {one.medium.id for take in review.takes(family.id) for one in take.versions}
    removed = {id for old, new in pairs for id in old.medium.keys() - new.medium.keys()}
    changed = Changed(
        questions=tuple(sorted(questions)), media=tuple(sorted(remade | removed)), remade=tuple(sorted(remade))
    )
    changed = changed.model_copy(update={"written": tuple(sorted(hashes_of(documents, changed)))})
    return Reviewed(documents, changed, tuple(credit for take in review.takes(family.id) for credit in take.credits))


def _documents(family: Family, user: str, review: Review) -> Documents:
    old, questions, drops, unused = family.documents[user], [], [], set()
    for question in old.questions:
        item, key = Item(family.id, question.id), old.key[question.id]
        if reason := review.dropped.get(item):
            pictured = any(option.image for option in question.options)
            drops.append(Drop(what="question", trait=key.trait, reason=reason, task=key.task, pictured=pictured))
            unused.update(pictures_of(question))
        elif item in review.wordings:
            questions.append(reworded(question, review.file.entries[review.wordings[item]]))
        else:
            questions.append(question)
    if unused:  # an import may show one picture in several places
        unused -= {id for question in questions for id in pictures_of(question)}
        messages = (said for session in family.sessions[user] for one in session.rounds for said in one.messages)
        unused -= {id for message in messages for id in message.media}
    new = {one.medium.id: one for take in review.takes(family.id) for one in take.versions if one.user == user}
    media = (new[one.id].medium if one.id in new else one for one in old.media if one.id not in unused)
    truths = (new[one.medium].truth if one.medium in new else one for one in old.gold.media if one.medium not in unused)
    gold = {
        "keys": tuple(key for key in old.gold.keys if Item(family.id, key.question) not in review.dropped),
        "media": tuple(truths),
        "drops": (*old.gold.drops, *drops),
    }
    return Documents(tuple(questions), tuple(media), old.gold.model_copy(update=gold))
