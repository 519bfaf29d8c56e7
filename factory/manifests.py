"""A split's manifest, from the summaries of its users."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from cueforge.cluster.spending.totals import spending_of
from cueforge.configs.model import Generate
from cueforge.factory.assembly.length import IMAGE_TOKENS
from cueforge.factory.assembly.users import Summary
from cueforge.factory.scripts.sources import Source
from cueforge.models.common import folders
from cueforge.models.common.tokens import ESTIMATE, Tokenizer
from cueforge.models.registry import Ready
from cueforge.schemas.base import FORMAT_VERSION, release
from cueforge.schemas.card.writing import write_card
from cueforge.schemas.documents import dump
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import in_order
from cueforge.schemas.records.manifest import Length, Manifest
from cueforge.schemas.split import MANIFEST, load_split

_COUNTS = ("dropped_sessions", "dropped_questions", "dropped_bios", "remade")


def manifest_of(
    summaries: Sequence[Summary],
    settings: Generate,
    models: Mapping[str, Ready],
    tokenizer: Tokenizer | None,
    ruled_out: Collection[str],
    source: Source | None,
) -> Manifest:
    drops = [drop for summary in summaries for drop in summary.drops]
    remade = sum((Counter(summary.remade) for summary in summaries), Counter[str]())
    counted = f"an estimate, at {ESTIMATE}"
    if tokenizer:
        name = folders.title(tokenizer.name) if Path(tokenizer.name).expanduser().is_dir() else tokenizer.name
        counted = f"the tokenizer of {name}, revision {tokenizer.revision}"
    credits = [credit for model in models.values() for credit in model.prepared.credits]
    credits += [credit for summary in summaries for credit in summary.scene_credits]
    users = tuple(entry for summary in summaries for entry in summary.entries)
    # A re-roll's photos may have more tokens than those that its script was padded with.
    fits = all((user.tokens or 0) <= (settings.history_tokens or 0) for user in users)
    return Manifest(
        kind="split",
        format_version=FORMAT_VERSION,
        source=release(),
        language=settings.language,
        users=users,
        models=(source.authors if source else {}) | {role: model.prepared.card for role, model in models.items()},
        script=source and source.name,
        dropped_sessions=Counter(drop.reason for drop in drops if drop.what == "session"),
        dropped_questions=Counter(drop.reason for drop in drops if drop.what == "question"),
        dropped_bios=Counter(drop.reason for drop in drops if drop.what == "bio"),
        remade=dict(sorted(remade.items())),
        ruled_out=tuple(sorted(ruled_out)),
        length=Length(text=counted, images=IMAGE_TOKENS, padded_to=settings.history_tokens if fits else None),
        credits=in_order(credits),
        photos_without_subject=sum(summary.photos_without_subject for summary in summaries),
    )


def extended(manifest: Manifest, added: Manifest) -> Manifest:
    """Return a finished split's manifest with the users and counts of `added`."""
    counts = {name: Counter(getattr(manifest, name)) + Counter(getattr(added, name)) for name in _COUNTS}
    ordered = {name: dict(sorted(count.items())) for name, count in counts.items()}
    return manifest.model_copy(
        update={
            "users": manifest.users + added.users,
            "ruled_out": added.ruled_out,
            "credits": in_order(manifest.credits + added.credits),
            "photos_without_subject": manifest.photos_without_subject + added.photos_without_subject,
            **ordered,
        }
    )


def with_spending(manifest: Manifest, store: Store, models: Mapping[str, Ready], finished: Manifest | None) -> Manifest:
    """Return the manifest with all that was spent in its folder. `finished` is the manifest that the folder has."""
    return manifest.model_copy(update={"spending": spending_of(store, models, finished.spending if finished else None)})


def update_spending(store: Store, models: Mapping[str, Ready]) -> None:
    """Rewrite a finished split's manifest and card if their spending has changed, as after a corrected price."""
    stored = load_split(store.url).manifest
    if stored.spending and (manifest := with_spending(stored, store, models, stored)) != stored:
        write_card(store, manifest)  # first, so that a repeat after an interruption still sees the change
        store.write(MANIFEST, dump("manifest", manifest, MANIFEST))
