"""Noticing an edit by hand to a record that a review has changed. Applying the review again would undo it."""

from collections.abc import Iterator, Mapping

from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import Fault
from cueforge.schemas.records.review import Changed
from cueforge.schemas.review.decisions import DECISIONS
from cueforge.schemas.review.originals import Documents, Originals
from cueforge.schemas.split import USER_FILES


def hashes_of(documents: Mapping[str, Documents], changed: Changed) -> dict[str, tuple[str, str]]:
    """Return the file and the id of each changed record, by its hash. A record that is gone has a hash too."""
    found = {}
    for user, one in documents.items():
        for schema, records, ids in (
            ("question", one.question, changed.questions),
            ("gold", one.key, changed.questions),
            ("medium", one.medium, changed.media),
            ("gold", one.truth, changed.media),
        ):
            for id in ids:
                place = USER_FILES[schema].format(user), id
                found[fingerprint(place, records[id].model_dump(mode="json") if id in records else None)[:16]] = place
    return found


def lost_edits(originals: Originals, family: str, wanted: Mapping[str, Documents]) -> Iterator[Fault]:
    """Yield each changed record that is not its original, nor what the review wrote, nor what it is to write."""
    if not (changed := originals.applied.changed.get(family)):
        return
    known = {*changed.written, *hashes_of(originals[family].documents, changed), *hashes_of(wanted, changed)}
    now = {user: Documents.read(originals.store, user) for user in wanted}
    for hash, (file, id) in hashes_of(now, changed).items():
        if hash not in known:
            message = (
                f"{id} was edited after the review changed it, and applying the review would undo that. "
                f"Undo the edit, or give the same words as a `reword` in {DECISIONS}"
            )
            yield Fault(file=file, pointer="", message=message)
