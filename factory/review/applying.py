"""Writing a review into a split, and taking it out again. The caller holds the split's lease.

The originals are kept, and the changes announced in applied.json, before any file of the split is touched. So an
application that stops at any point is finished by the next.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress

from cueforge.factory.review.changes import Reviewed, reviewed
from cueforge.factory.review.edits import lost_edits
from cueforge.factory.review.wording import check_wordings
from cueforge.schemas.card.facts import current_audit
from cueforge.schemas.card.writing import write_card
from cueforge.schemas.documents import InvalidData, dump, parse, read_json
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import Credit, in_order
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.records.review import REASONS, Applied, Changed
from cueforge.schemas.review.decisions import DecisionFile
from cueforge.schemas.review.originals import APPLIED, KEPT, Documents, Originals, files_of
from cueforge.schemas.review.resolving import Review
from cueforge.schemas.review.status import digest, totals
from cueforge.schemas.split import MANIFEST, USER_FILES, count


def checked_review(store: Store) -> Review:
    """Read a split's review. Raise InvalidData if a decision cannot be applied."""
    review = Review(Originals(store))
    if review.wordings:
        check_wordings(review, review.originals.split.users[0].catalog())
    return review


def save(store: Store, applied: Applied, **changes: object) -> Applied:
    """Write applied.json with these changes, and return it."""
    applied = applied.model_copy(update=changes)
    _write(store, APPLIED, dump("review-applied", applied, APPLIED))
    return applied


def _write(store: Store, name: str, data: bytes) -> None:
    if not store.exists(name) or store.read(name) != data:
        store.write(name, data)


def apply(review: Review) -> None:
    """Make the split, its manifest and its card what the decisions say, with the takes that are made.

    Raise InvalidData, and change nothing, if that would undo an edit by hand.
    """
    store, applied = review.originals.store, review.originals.applied
    wanted = _wanted(review)
    if faults := [fault for id, one in wanted.items() for fault in lost_edits(review.originals, id, one.documents)]:
        raise InvalidData(faults)
    manifest = _manifest(review, wanted)
    changed = {id: one.changed for id, one in wanted.items() if one.changed != Changed()}
    added = _added_credits(review.originals, wanted)
    applied = applied.model_copy(update={"pins": dict(review.pins)})
    applied = _write_files(review.originals, wanted, applied, credits=in_order((*applied.credits, *added)))
    if manifest != review.originals.split.manifest:
        store.write(MANIFEST, dump("manifest", manifest, MANIFEST))
    write_card(store, manifest)
    _discard_copies(store, save(store, applied, decisions=digest(review), changed=changed, credits=added), changed)


def take_out(originals: Originals) -> None:
    """Put back the original files of a split that is about to be generated again. Its manifest is not written."""
    store, review = originals.store, Review(originals, DecisionFile())
    applied = _write_files(originals, _wanted(review), originals.applied)
    _discard_copies(store, save(store, applied, decisions=None, changed={}, credits=(), ever_changed=False), {})


def _wanted(review: Review) -> dict[str, Reviewed]:
    originals = review.originals
    ids = {item.user for item in review.verdicts} | (originals.applied.changed.keys() & originals.family_of.keys())
    return {id: reviewed(originals[id], review) for id in sorted(ids)}


def _added_credits(originals: Originals, wanted: Mapping[str, Reviewed]) -> tuple[Credit, ...]:
    own = set(originals.split.manifest.credits) - set(originals.applied.credits)
    return in_order({credit for one in wanted.values() for credit in one.credits} - own)


def _manifest(review: Review, wanted: Mapping[str, Reviewed]) -> Manifest:
    originals, manifest = review.originals, review.originals.split.manifest
    documents = {user: one for family in wanted.values() for user, one in family.documents.items()}
    entries = []
    for entry in manifest.users:
        if one := documents.get(entry.id):
            counts = count((), one.media, one.questions).model_dump(exclude={"sessions", "rounds"})
            entry = entry.model_copy(update={"counts": entry.counts.model_copy(update=counts)})
        entries.append(entry)
    golds = (documents[user.id].gold if user.id in documents else user.gold() for user in originals.split.users)
    drops = Counter(drop.reason for gold in golds for drop in gold.drops if drop.reason in REASONS)
    others = {reason: number for reason, number in manifest.dropped_questions.items() if reason not in REASONS}
    credits = manifest.credits
    if (added := _added_credits(originals, wanted)) or originals.applied.credits:
        credits = in_order({*credits} - {*originals.applied.credits} | {*added})
    changes = {"users": tuple(entries), "dropped_questions": others | dict(sorted(drops.items())), "credits": credits}
    return manifest.model_copy(update=changes | {"review": totals(review)})


def _as_stored(store: Store, name: str, schema: str, records: object) -> bytes:
    """Return a document's bytes. They are those of its kept or its present file if that says the same."""
    for file in (f"{KEPT}/{name}", name):
        with suppress(FileNotFoundError, InvalidData):
            if parse(schema, read_json(data := store.read(file), file), file) == records:
                return data
    return dump(schema, records, name)


def _files(store: Store, documents: Mapping[str, Documents]) -> Iterator[tuple[str, bytes]]:
    for user, one in documents.items():
        for schema, records in one.by_schema.items():
            yield (name := USER_FILES[schema].format(user)), _as_stored(store, name, schema, records)


def _write_files(originals: Originals, wanted: Mapping[str, Reviewed], applied: Applied, **changes: object) -> Applied:
    """Keep the originals, announce the changes, and write the users' files. Return what was announced."""
    store, announced, files = originals.store, {}, dict[str, bytes]()
    for id, one in wanted.items():
        before = applied.changed.get(id, Changed())
        both = Changed(**{key: tuple(sorted({*ids, *getattr(one.changed, key)})) for key, ids in before})
        if both != Changed():
            announced[id] = both
            for name, data in _files(store, originals[id].documents):
                _write(store, f"{KEPT}/{name}", data)
            files |= {name: data for name, data in _files(store, one.documents) if store.read(name) != data}
    if files:
        changes |= _before_a_change(originals)
    applied = save(store, applied, decisions=None, changed=announced, **changes)
    used, unused = _media(originals, wanted)
    for name in sorted(used):
        if not store.exists(name) and store.exists(f"{KEPT}/{name}"):
            store.write(name, store.read(f"{KEPT}/{name}"))
    store.write_all(files)
    for name in filter(store.exists, sorted(unused)):
        _write(store, f"{KEPT}/{name}", store.read(name))
        store.delete(name)
    return applied


def _before_a_change(originals: Originals) -> dict[str, object]:
    """Return what applied.json must remember of the split as it is now."""
    audit, applied = current_audit(originals.store, originals.split.manifest), originals.applied
    ran = [check.name for check in audit.checks if check.status != "not_run"] if audit else []
    return {
        "audit_due": tuple(dict.fromkeys((*(applied.audit_due or ()), *ran))),
        "ever_changed": True,
    }


def _taken(applied: Applied) -> set[str]:
    versions = [one for take in applied.takes.values() for one in take.versions]
    return files_of([one.medium for one in versions], [one.truth for one in versions])


def _media(originals: Originals, wanted: Mapping[str, Reviewed]) -> tuple[set[str], set[str]]:
    """Return the media files that these families use, and their former files that no user needs."""
    used = {name for family in wanted.values() for one in family.documents.values() for name in one.files()}
    former = {name for id in wanted for one in originals[id].documents.values() for name in one.files()}
    unused = (former | _taken(originals.applied)) - used
    for user in originals.split.users:
        if unused and originals.family_of[user.id] not in wanted:
            unused -= Documents.read(originals.store, user.id).files()
    return used, unused


def _discard_copies(store: Store, applied: Applied, changed: Mapping[str, Changed]) -> None:
    """Delete the kept files once nothing is changed. The takes stay, since they were paid for."""
    if not changed:
        for name in {*store.files(KEPT)} - {f"{KEPT}/{name}" for name in _taken(applied)}:
            store.delete(name)
