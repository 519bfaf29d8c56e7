"""A split's dataset card. The card is public, like the manifest, so it contains no secret from gold."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cueforge.schemas.base import is_guessable
from cueforge.schemas.documents import InvalidData, dump, parse
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import AUDIT, Audit
from cueforge.schemas.records.manifest import Manifest, ModelCard
from cueforge.schemas.split import CONFIG, read_document, split_of

CARD = "README.md"
_MARK = "<!-- Cueforge rewrites this file while this line is its first. -->"
# Characters that start markup anywhere in a line, or that turn a bare address into a link.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#!@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)


def write_card(store: Store, manifest: Manifest, audit: Audit | None = None, split: Store | None = None) -> None:
    """Write README.md, and audit.json if an audit is given. `split` is the split's location, if not `store`.

    If no audit is given, an existing audit.json is shown if it matches the split's hash, and is deleted otherwise. A
    README.md that Cueforge did not write is left unchanged.
    """
    if audit:
        public = tuple(check.model_copy(update={"findings": ()}) for check in audit.checks)
        store.write(AUDIT, dump("audit", audit.model_copy(update={"checks": public}), AUDIT))
    else:
        audit = _current_audit(store, manifest)
    if not store.exists(CARD) or store.read(CARD).startswith(_MARK.encode()):
        blocks = _blocks(manifest, audit, _has_guessable_seed(split or store))
        store.write(CARD, ("\n\n".join([_MARK, *blocks]) + "\n").encode())


def _has_guessable_seed(split: Store) -> bool:
    try:
        config = read_document(split, CONFIG)
    except InvalidData:  # an import has no config
        return False
    return isinstance(config, dict) and isinstance(seed := config.get("seed"), int) and is_guessable(seed)


def _current_audit(store: Store, manifest: Manifest) -> Audit | None:
    if not store.exists(AUDIT):
        return None
    try:
        audit: Audit = parse("audit", read_document(store, AUDIT), AUDIT)
        if audit.split_hash == split_of(store, manifest).hash:
            return audit
    except (InvalidData, OSError):
        pass  # the audit cannot be confirmed to belong to this split
    store.delete(AUDIT)
    return None


def _text(value: object) -> str:
    """Return the value on one line, with Markdown escaped.

    The result must not start a line, because more characters are markup there.
    """
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *([_text(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _models(cards: Mapping[str, ModelCard]) -> str:
    if (card := cards.get("transcribe")) and card.backend == "whisper":  # its note is about the probe, which only hears
        cards = {**cards, "transcribe": card.model_copy(update={"note": None})}
    return _table(
        ("Role", "Backend", "Model", "Revision", "Precision", "Licence", "Note"),
        (
            (role, c.backend, c.name, c.revision or "-", c.precision or "-", c.licence or "not known", c.note or "-")
            for role, c in cards.items()
        ),
    )


def _blocks(manifest: Manifest, audit: Audit | None, guessable_seed: bool) -> Iterator[str]:
    yield "# Dataset card"
    yield (
        f"A benchmark of long-term user memory, from {_text(manifest.source)}, in the language "
        f"{_text(manifest.language)}. A system under test may read `public/`. The answers are in `gold/` and `.work/`."
    )
    if manifest.script:
        yield (
            f"This split is a re-roll of {_text(manifest.script)}. Its implicit values, their options and the media "
            "are new. **Its words are not, and neither are the answers that follow from them:** those of explicit "
            "questions, and the refusals of `implicit_overclaim` groups."
        )
    if guessable_seed:
        yield (
            "**The seed of this split is guessable.** Anyone with the public files can find it and regenerate the "
            "answers. To keep answers hidden, generate a split without giving a seed."
        )
    yield "## Counts"
    counts = {"users": len(manifest.users), "twins among them": sum(bool(user.twin_of) for user in manifest.users)}
    for user in manifest.users:
        for name, count in user.counts:
            counts[name] = counts.get(name, 0) + count
    yield _table([name.capitalize() for name in counts], [list(counts.values())])
    if (length := manifest.length) and (tokens := [user.tokens for user in manifest.users if user.tokens is not None]):
        padding = f", after padding to at most {length.padded_to:,}" if length.padded_to else ""
        yield (
            f"A history has {min(tokens):,} to {max(tokens):,} tokens{padding}. Typed and spoken words: "
            f"{_text(length.text)}. Photos: {_text(length.images)}."
        )
    yield "## Dropped and remade"
    losses = [
        (what, reason, count)
        for what, by_reason in (
            ("questions dropped", manifest.dropped_questions),
            ("sessions dropped", manifest.dropped_sessions),
            ("bios left out", manifest.dropped_bios),
            ("texts and media made again", manifest.remade),
        )
        for reason, count in sorted(by_reason.items())
    ]
    yield _table(("What", "Reason", "Count"), losses) if losses else "Nothing was dropped or made again."
    if manifest.photos_without_subject:
        yield f"{manifest.photos_without_subject} photos show their session's place, but not what the session is about."
    if values := [name for name in manifest.ruled_out if "/" in name.partition("@")[0]]:
        yield (
            "The models could not render these values recognisably, so none is a user's implicit value: "
            f"{_text(', '.join(values))}."
        )
    if places := [name for name in manifest.ruled_out if name not in values]:
        yield f"The models had no scene for these traits in these places: {_text(', '.join(places))}."
    yield "## Models and licences"
    yield _models(manifest.models) if manifest.models else "The manifest names no model."
    yield "## Audit"
    yield from _audit(audit) if audit else ["No audit has been run on these files. `cueforge audit` runs one."]
    if manifest.credits:
        yield "## Photographs and recordings"
        yield (
            "The media were cut, edited and mixed from works in this list. It has every work that a cue could have "
            "come from, so it reveals no answer. Each work keeps its own licence."
        )
        rows = ((credit.source, credit.author or "-", credit.licence) for credit in manifest.credits)
        yield _table(("Source", "Author", "Licence"), rows)


def _audit(audit: Audit) -> Iterator[str]:
    yield f"**{_text(audit.verdict)}**"
    yield f"By {_text(audit.source)}. The split's hash: {audit.split_hash or 'none'}. `{AUDIT}` has every figure."
    yield _table(
        ("Check", "Result", "Detail"),
        ((check.name, check.status.replace("_", " "), check.message) for check in audit.checks),
    )
    yield from (f"Note: {_text(note)}" for note in audit.notes)
    if audit.models:
        yield "The audit used these models."
        yield _models(audit.models)
