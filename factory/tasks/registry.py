"""The table of question types, and what a config's counts under `generate.tasks` add up to."""

import math
from typing import NamedTuple

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.tasks.conflicts import Conflicts
from cueforge.factory.tasks.counting import Counting
from cueforge.factory.tasks.labels import Labels
from cueforge.factory.tasks.other_homes import OtherHomes
from cueforge.factory.tasks.pictured_entities import PicturedEntities
from cueforge.factory.tasks.protocol import Needs, QuestionType
from cueforge.factory.tasks.shared_photos import SharedPhotos
from cueforge.factory.tasks.temporal import Temporal
from cueforge.factory.tasks.updates import Updates
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Trait

# Add a new type at the end. The order is that of the random draws, so changing it changes the split of every seed.
QUESTION_TYPES: dict[str, QuestionType] = {
    OtherHomes.name: OtherHomes(),
    Labels.name: Labels(),
    PicturedEntities.name: PicturedEntities(),
    SharedPhotos.name: SharedPhotos(),
    Updates.name: Updates(),
    Conflicts.name: Conflicts(),
    Counting.name: Counting(),
    Temporal.name: Temporal(),
}
_REMARKS_PER_ROUND = 3


class Request(NamedTuple):
    """A question type that a config asks for, with its number of threads per user."""

    type: QuestionType
    threads: int
    needs: Needs


def requested(settings: Generate) -> list[Request]:
    """Return the types that the settings ask for, in the order in which they are planned.

    Types with photos come first, so that no round gets two photos.
    """
    counts = dict(settings.tasks)
    requests = [
        Request(question_type, counts[name], question_type.needs(settings))
        for name, question_type in QUESTION_TYPES.items()
        if counts.get(name)
    ]
    return sorted(requests, key=lambda request: not request.needs.photos)


def check_tasks(settings: Generate) -> None:
    """Raise UsageError if a key under `generate.tasks` is unknown, or if its questions cannot be planned."""
    for name, _ in settings.tasks:
        if name not in QUESTION_TYPES:
            raise UsageError(f"generate.tasks.{name}: unknown key {name!r}; {suggest(name, QUESTION_TYPES)}")
    if settings.script:  # its threads are planned already
        return
    requests = requested(settings)
    for request in requests:
        if settings.language not in request.type.phrases:
            raise UsageError(
                f"generate.tasks.{request.type.name}: this question type has no phrases in the language "
                f"{settings.language!r}. Set it to 0, or change generate.language."
            )
    sessions = max((request.needs.sessions for request in requests), default=0)
    if settings.sessions < sessions:
        raise UsageError(
            f"generate: a question under tasks has its remarks in {sessions} different sessions; raise sessions to "
            f"{sessions} or more, or lower tasks or recurrences"
        )
    rounds = settings.rounds_without_remarks() + remark_rounds(settings)
    if settings.rounds < rounds:
        raise UsageError(
            f"generate: these tasks, refusals, details and voice messages need {rounds} rounds; raise rounds or "
            "sessions, or lower them"
        )


def remark_rounds(settings: Generate) -> int:
    """Return how many rounds of each session are reserved for remarks. A round holds at most one photo."""
    requests = requested(settings)
    remarks = sum(request.threads * request.needs.sessions for request in requests)
    photos = sum(request.threads * request.needs.photos for request in requests)
    return math.ceil(max(remarks / _REMARKS_PER_ROUND, photos) / settings.sessions)


def remark_templates(settings: Generate) -> list[str]:
    """Return the templates of the remarks, in which no give-away word of a user's traits may occur.

    If any type is asked for, those that every config lists all count. An added type counts only if it is asked for
    itself, so adding one to the table changes no other split.
    """
    if not requested(settings):
        return []
    templates = list(language_pack(settings.language).photo_remarks)
    for name, count in settings.tasks:
        if count or name in type(settings.tasks).model_fields:
            templates += QUESTION_TYPES[name].phrases[settings.language].remarks
    return templates


def may_be_subject(trait: Trait, settings: Generate) -> bool:
    """Return whether a thread could show one of the trait's objects as the subject of a photo."""
    as_subject = any(request.needs.photos and not request.needs.cue_at_edge for request in requested(settings))
    return as_subject and trait.kind == "habit" and trait.seen
