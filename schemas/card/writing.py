"""A whole card: the Hub's metadata, the shared sections, and a section on the files of one copy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import yaml

from cueforge.schemas.card.facts import Facts, current_audit, read_facts
from cueforge.schemas.card.licences import hub_licences
from cueforge.schemas.card.sections import body, introduction
from cueforge.schemas.documents import dump
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import AUDIT, Audit
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.split import IMPORTED

CARD = "README.md"
_MARK = "<!-- Cueforge rewrites this file while it has this line. Put your own words into card.yaml. -->"
_MARK_START = b"<!-- Cueforge rewrites this file while "  # as far as the mark of a stored card is the same


@dataclass(frozen=True)
class Layout:
    """How one copy of a split is laid out."""

    description: Sequence[str]
    """The Markdown blocks of the card's section on the files."""
    hub: Mapping[str, object] = field(default_factory=dict)
    """The Hub's metadata that tells `datasets` how to load this copy."""


def hub_config(name: str, pattern: str, **options: object) -> dict[str, object]:
    """Return the entry of the Hub's `configs` for a table whose files match a pattern."""
    return {"config_name": name, "data_files": [{"split": "test", "path": pattern}], **options}


_OWN_FOLDER = Layout(
    [
        "A system under test may read `public/`. The answers are in `gold/` and `.work/`. To publish the split, "
        "write a copy with `cueforge export`.",
        _MARK,
    ]
)


def _metadata(facts: Facts, layout: Layout) -> str:
    licences = hub_licences(facts)
    metadata = {
        "pretty_name": facts.about.name,
        "license": licences if len(licences) > 1 else licences[0],
        "language": [facts.manifest.language],
        "task_categories": ["question-answering"],
        "tags": ["long-term-memory", "cueforge", *([] if IMPORTED in facts.manifest.extra else ["synthetic"])],
        **layout.hub,
    }
    return f"---\n{yaml.safe_dump({key: value for key, value in metadata.items() if value}, sort_keys=False)}---"


def render_card(facts: Facts, layout: Layout = _OWN_FOLDER) -> bytes:
    blocks = _metadata(facts, layout), *introduction(facts), "## Files", *layout.description, *body(facts)
    return ("\n\n".join(blocks) + "\n").encode()


def has_foreign_card(store: Store) -> bool:
    """Return whether the folder has a README.md that Cueforge did not write."""
    return store.exists(CARD) and _MARK_START not in store.read(CARD)


def write_card(store: Store, manifest: Manifest, audit: Audit | None = None, split: Store | None = None) -> None:
    """Write README.md, and audit.json if an audit is given. `split` is the split's location, if not `store`.

    If no audit is given, an existing audit.json is shown if it matches the split's hash, and is deleted otherwise. A
    README.md that Cueforge did not write is left unchanged.
    """
    if audit:
        public = tuple(check.model_copy(update={"findings": ()}) for check in audit.checks)
        store.write(AUDIT, dump("audit", audit.model_copy(update={"checks": public}), AUDIT))
    elif not (audit := current_audit(store, manifest)):
        store.delete(AUDIT)
    if not has_foreign_card(store):
        store.write(CARD, render_card(read_facts(split or store, manifest, audit)))
