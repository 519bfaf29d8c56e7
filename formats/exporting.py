"""`export`: write a copy of a valid split for publishing, with its card."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

from cueforge.formats import native, parquet
from cueforge.formats.cue_mem import writer as cue_mem
from cueforge.formats.opening import as_split
from cueforge.formats.output import publish
from cueforge.schemas.card.facts import Facts, current_audit, read_facts
from cueforge.schemas.card.writing import CARD, Layout, has_foreign_card, render_card
from cueforge.schemas.documents import InvalidData, dump, suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Location, Store
from cueforge.schemas.records.audit import AUDIT
from cueforge.schemas.records.card import ABOUT
from cueforge.schemas.records.prediction import PREDICTIONS, SYSTEMS
from cueforge.schemas.review.status import check_applied
from cueforge.schemas.split import IMPORTED, Split, load_split, sealed
from cueforge.schemas.validation import validate

Warn = Callable[[str], None]
# The writers, by --format name. Each yields a split's files, and returns how the card describes them.
WRITERS: dict[str, Callable[[Split, Warn], Generator[tuple[str, bytes], None, Layout]]] = {
    "split": native.files,
    "cue-mem": cue_mem.files,
    "parquet": parquet.files,
}


def export_split(path: Location, out: Location, name: str, *, seal: bool = False, twins: bool = False) -> list[str]:
    """Validate a split, write it to `out` in the format `name`, and return the warnings.

    With `seal`, the copy has no gold, and it has the twins only with `twins`.
    """
    if name not in WRITERS:
        raise UsageError(f"--format {name!r} is not known; {suggest(name, WRITERS)}")
    if seal and name == "cue-mem":
        raise UsageError("The CUE-Mem layout has the answers in its only file. Seal a split or Parquet instead.")
    if twins and not seal:
        raise UsageError("--twins is for --sealed. Any other export has the twins.")
    warnings: list[str] = []
    with as_split(path, warn=warnings.append) as folder:
        if errors := validate(folder).errors:
            raise InvalidData(errors)
        store, split = Store(folder), load_split(folder).with_gold("export")
        check_applied(store)
        facts = read_facts(store, split.manifest, current_audit(store, split.manifest))
        if has_foreign_card(store):
            warnings.append(f"The split's {CARD} is your own, and is not exported. Put your words into {ABOUT}.")
        if seal:
            split = sealed(split, twins=twins)
            warnings += _weaknesses(split, facts)
        publish(Store(out), lambda: _files(split, name, facts, warnings.append))
    return list(dict.fromkeys(warnings))


def _files(split: Split, name: str, facts: Facts, warn: Warn) -> Iterator[tuple[str, bytes]]:
    layout = yield from WRITERS[name](split, warn)
    more = []
    if split.manifest.sealed:
        more = _how_to_take_part(split, facts)
    elif facts.audit:
        yield AUDIT, dump("audit", facts.audit, AUDIT)
        more = [f"`{AUDIT}` has every figure of the audit."]
    yield CARD, render_card(facts, replace(layout, description=[*layout.description, *more]))


def _how_to_take_part(split: Split, facts: Facts) -> list[str]:
    twins = ""
    if any(user.twin_of for user in split.users):
        twins = " It has the twins. A user and their twin must never share a memory, and may not be compared."
    elif len(split.users) < len(facts.manifest.users):
        twins = " It has no twins."
    return [
        f"**This release is sealed:** the authors keep the answers, their evidence and each question's task.{twins} "
        f"Its hash is {split.hash}.",
        f"To be scored, send the authors the `{PREDICTIONS}` and `{SYSTEMS}` that "
        "`cueforge evaluate FOLDER --out PREDICTIONS` writes. Or send a JSON Lines file with a line for each question: "
        "the ids `user` and `question` (the question's `id`), your `reply` (an option's letter, or a short answer if "
        "there are no options), the hash above as `release`, and optionally `recalled`, the ids of the rounds that you "
        "retrieved, best first. A missing question counts as wrong.",
    ]


def _weaknesses(split: Split, facts: Facts) -> Iterator[str]:
    """Yield the ways in which this sealed split's answers could still be found."""
    if facts.guessable_seed:
        yield "The seed is guessable, so anyone can regenerate the answers. Generate the split without --seed."
    if split.manifest.script:
        yield f"The explicit answers are those of {split.manifest.script}, and are secret only if that is."
    if IMPORTED in split.manifest.extra:
        yield f"The split is imported, so its answers are secret only if those of {split.manifest.source} are."
    if any(user.twin_of for user in split.users):
        yield "The media in which twins differ are those that hold cues. A system that compares twins can find them."
