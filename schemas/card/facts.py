"""Reading what a card says from a split's files."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cueforge.schemas.base import is_guessable
from cueforge.schemas.documents import InvalidData, parse
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import AUDIT, Audit
from cueforge.schemas.records.card import About
from cueforge.schemas.records.gold import Explicitness
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.split import CONFIG, read_about, read_document, split_of


class Kind(NamedTuple):
    task: str
    explicitness: Explicitness | None


@dataclass(frozen=True)
class Facts:
    manifest: Manifest
    kinds: Mapping[Kind, int] = field(default_factory=dict)
    """The number of questions of each kind, without the twins' questions."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The `generate` section of the split's config. An import has none."""
    guessable_seed: bool = False
    audit: Audit | None = None
    about: About = field(default_factory=About)


def current_audit(store: Store, manifest: Manifest) -> Audit | None:
    """Return the split's audit, or None if it has none or has changed since."""
    with suppress(InvalidData, OSError):
        audit: Audit = parse("audit", read_document(store, AUDIT), AUDIT)
        if audit.split_hash == split_of(store, manifest).hash:
            return audit
    return None


def read_facts(store: Store, manifest: Manifest, audit: Audit | None) -> Facts:
    """Return the facts about a split. A damaged split gets a card too, since its audit must be shown."""
    config: Any = {}
    kinds: Counter[Kind] = Counter()
    with suppress(InvalidData):
        config = parse("config", read_document(store, CONFIG), CONFIG, dict)
    with suppress(InvalidData):
        originals = (user for user in split_of(store, manifest).users if not user.twin_of)
        kinds = Counter(Kind(key.task, key.explicitness) for user in originals for key in user.gold().keys)
    guessable = config.get("seed") is not None and is_guessable(config["seed"])
    return Facts(manifest, kinds, config.get("generate", {}), guessable, audit, read_about(store))
