"""Checks of photos that were made as a scene and an edit: what the edit changed, and the size and place of its cue."""

from collections.abc import Iterator, Sequence

from PIL import ImageChops

from cueforge.audit.common.subjects import NO_CATALOG, Subject, traits_of, twins
from cueforge.audit.common.verdicts import pass_if_no_findings, verdict
from cueforge.factory.media.editing import is_right_size
from cueforge.models.common.edits import as_pixels
from cueforge.models.common.photos import decode_rgb
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import Check
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.gold import Cue, MediumTruth
from cueforge.schemas.split import CONFIG

_NO_EDITS = "The split records no edit of a photo."
_RIM = 1 / 3  # the rim's width, as a fraction of the photo's side


def _has_edits(subjects: Sequence[Subject]) -> bool:
    return any(truth.edited for subject in subjects for truth in subject.gold.media)


def _edge_cues(truth: MediumTruth) -> list[Cue]:
    return [cue for cue in truth.cues if cue.role == "edge"]


def _twin_error(user: Subject, twin: Subject, medium: str, store: Store) -> str | None:
    edited = twin.truths[medium].edited
    if not edited or edited != user.truths[medium].edited:
        return f"it differs from {user.id}'s, and they were not edited in the same box"
    first, second = (decode_rgb(subject.read(medium, store)) for subject in (user, twin))
    if first.size != second.size:
        return f"its width and height differ from {user.id}'s"
    difference = ImageChops.difference(first, second)
    difference.paste((0, 0, 0), as_pixels(edited, first.size))
    return f"it differs from {user.id}'s outside the edited box" if difference.getbbox() else None


def _differing_photos(user: Subject, twin: Subject) -> Iterator[str]:
    for medium in twin.truths:
        if medium in user.truths:  # the twins check reports a medium that only one of them has
            first, second = user.media[medium], twin.media[medium]
            if first.kind == second.kind == "image" and first.path and second.path and first.sha256 != second.sha256:
                yield medium


def photo_edits(subjects: Sequence[Subject], store: Store) -> Check:
    """Check that photos without a cue were edited too, and that twins' photos differ only where they were edited."""
    if not _has_edits(subjects):
        return verdict("edits", "not_applicable", _NO_EDITS)
    findings = [
        f"{subject.id}, medium {truth.medium}: it has no edit, which sets it apart from the other photos"
        for subject in subjects
        for truth in subject.sent()
        if subject.media[truth.medium].kind == "image" and not truth.edited
    ]
    findings += [
        f"{twin.id}, medium {medium}: {error}"
        for user, twin in twins(subjects)
        for medium in _differing_photos(user, twin)
        if (error := _twin_error(user, twin, medium, store))
    ]
    photos = sum(medium.kind == "image" for subject in subjects for medium in subject.media.values())
    return pass_if_no_findings("edits", findings, photos, "pictures")


def _geometry_errors(cue: Cue, wanted: float) -> Iterator[str]:
    if not cue.size or not cue.box:
        yield "its cue has no measured size and box"
        return
    if not is_right_size(cue.size, wanted):
        yield f"its cue's size is {cue.size:.3f}, but generate.cue_size is {wanted}"
    centre = (cue.box.left + cue.box.right) / 2, (cue.box.top + cue.box.bottom) / 2
    if all(_RIM < at < 1 - _RIM for at in centre):
        yield "its cue is not near the rim"


def cue_geometry(subjects: Sequence[Subject], cue_size: float | None) -> Check:
    """Check that each verified edge cue has about the size that was asked for, and is near the rim."""
    if not _has_edits(subjects):
        return verdict("cue-geometry", "not_applicable", _NO_EDITS)
    if not cue_size:
        return verdict("cue-geometry", "not_run", f"The split has no {CONFIG} that gives generate.cue_size.")
    cues = [
        (f"{subject.id}, medium {truth.medium}", cue)
        for subject in subjects
        for truth in subject.gold.media
        for cue in _edge_cues(truth)
        if cue.verified
    ]
    findings = [f"{place}: {error}" for place, cue in cues for error in _geometry_errors(cue, cue_size)]
    return pass_if_no_findings("cue-geometry", findings, len(cues), "verified edge cues")


def cue_places(subjects: Sequence[Subject], catalog: Catalog | None) -> Check:
    """Check that each edge cue's session is set in one of its trait's places. A thread's photo has its own place."""
    if not _has_edits(subjects):
        return verdict("cue-places", "not_applicable", _NO_EDITS)
    if not catalog:
        return verdict("cue-places", "not_run", NO_CATALOG)
    traits, findings, checked = traits_of(catalog), [], 0
    for subject in subjects:
        by_session = {event.session: event.place for event in subject.files.events()}
        by_round = {round_.id: by_session.get(one.id) for one in subject.files.sessions() for round_ in one.rounds}
        for truth in subject.sent():
            for cue in _edge_cues(truth):
                checked += 1
                place, trait = by_round.get(truth.round or ""), traits.get(cue.trait)
                if not trait or (trait.places and place not in trait.places):
                    findings.append(f"{subject.id}, medium {truth.medium}: {place!r} is not a place of {cue.trait}")
    return pass_if_no_findings("cue-places", findings, checked, "edge cues outside threads")
