"""The work that an output folder already holds, and whether a command would replace any of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cueforge.cluster.units import Outcome, markers
from cueforge.configs.model import Config
from cueforge.configs.secrets import without_secrets
from cueforge.factory.assembly import users
from cueforge.factory.common.seeds import is_dev_seed, new_seed, seed_of_part
from cueforge.factory.planning.plan import Plan
from cueforge.factory.scripts.sources import Source
from cueforge.schemas.base import Record, fingerprint, sha256
from cueforge.schemas.documents import InvalidData, parse
from cueforge.schemas.errors import UsageError, WouldReplace
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.gold import Gold, Profile
from cueforge.schemas.records.manifest import Manifest, ModelCard
from cueforge.schemas.records.persona import Persona
from cueforge.schemas.split import CATALOG, CONFIG, MANIFEST, USER_FILES, WORK, read_document, read_manifest

USER_UNITS = "user"
_JOURNAL = f"{WORK}/journal-1"
_INPUTS = f"{WORK}/inputs.json"
# These keys do not change a finished user. The catalog and the personas are compared by content instead.
_FREE_KEYS = {"users", "attempts", "max_dropped", "catalog", "personas"}
_MODEL_KEYS = {"backend", "name", "revision", "precision", "options"}


class Inputs(Record):
    """The inputs of a split. They are stored before any work starts, since the seed may have no other copy."""

    config: Config
    catalog: str | None = None
    """The hash of the custom catalog, if there is one."""
    personas: tuple[str, ...] = ()
    """The hash of each persona in use."""
    script: str | None = None
    """The name of the source, for a re-roll."""

    @classmethod
    def of(cls, config: Config, catalog: Catalog, personas: Sequence[Persona], source: Source | None) -> "Inputs":
        return cls(
            config=_storable(config),
            catalog=fingerprint(catalog) if config.generate.catalog else None,
            personas=tuple(map(fingerprint, personas[: config.generate.users])),
            script=source and source.name,
        )

    def save(self, store: Store) -> None:
        store.write(_INPUTS, self.model_dump_json().encode())


def would_replace(store: Store, reasons: Sequence[str]) -> WouldReplace:
    return WouldReplace(
        f"{store.url} holds finished work that this command would replace: {'; '.join(reasons)}. Nothing was changed. "
        "Repeat its settings, give another --out, or add --overwrite to replace it."
    )


@dataclass(frozen=True)
class ExistingWork:
    """The work that an output folder already holds. The defaults describe an empty folder."""

    inputs: Inputs | None = None
    manifest: Manifest | None = None
    """The manifest, if the split is finished. A finished split's users are kept unchanged."""
    catalog: Catalog | None = None
    """The catalog of a finished split."""
    journalled: bool = False

    @classmethod
    def read(cls, store: Store, *, overwrite: bool) -> "ExistingWork":
        """Read the state of an output folder.

        With `overwrite`, only the seed matters, and invalid files are ignored.
        """
        try:
            inputs = _read_inputs(store)
            if overwrite or not store.exists(MANIFEST):
                return cls(inputs, journalled=store.exists(_JOURNAL))
            manifest = parse("manifest", read_manifest(store), MANIFEST)
            catalog = parse("catalog", read_document(store, CATALOG), CATALOG) if store.exists(CATALOG) else None
        except InvalidData as error:
            if overwrite:
                return cls()
            raise would_replace(store, [str(error)]) from error
        if inputs is None:
            raise would_replace(store, [f"it has no {CONFIG}, so its settings are unknown"])
        return cls(inputs, manifest, catalog)

    @property
    def users(self) -> int:
        """Return how many users the finished split was made with, including any that were later removed by hand."""
        if not self.manifest or not self.inputs:
            return 0
        return max(self.inputs.config.generate.users, *(_number(user.id) for user in self.manifest.users))

    @property
    def growth_was_interrupted(self) -> bool:
        """Whether the manifest has users that the config, which is written after it, does not count yet."""
        return self.inputs is not None and self.inputs.config.generate.users < self.users

    def seed(self, config: Config, *, overwrite: bool) -> int:
        """Return the seed to use: the given one, or else the stored one, or else a new secret one."""
        part, stored = config.generate.part, None
        if self.inputs:
            stored = self.inputs.config.seed
        elif self.journalled:  # release 0.1.0 stored the seed last, and its default was 0
            stored = config.seed or 0
        if part != "dev" and config.seed is not None and is_dev_seed(config.seed):
            raise UsageError(
                f"seed: it is that of a dev split, whose gold would reveal the part {part!r}. Leave it out."
            )
        if part != "dev" and stored is not None and is_dev_seed(stored):
            stored = None
        if stored is None or config.seed not in (None, stored):
            return seed_of_part(new_seed() if config.seed is None else config.seed, part)
        resumed = not overwrite and (not self.inputs or self.inputs.config.generate.part == part)
        return stored if resumed else seed_of_part(stored, part)

    def check_keeps(self, store: Store, wanted: Inputs) -> None:
        """Raise UsageError if generating from these inputs would replace the seed or a finished user."""
        done = {} if self.manifest else markers(store, USER_UNITS)
        done = {user: outcome for user, outcome in done.items() if store.exists(USER_FILES["gold"].format(user))}
        finished = self.users or max(map(_number, done), default=0)
        reasons = [f"{name} was edited" for name in _edited(store, done)][:3]
        if self.inputs and wanted.config.seed != self.inputs.config.seed:
            reasons.append("it has another seed")
        if self.inputs and finished:
            reasons += self._differences(self.inputs, wanted)
        if wanted.config.generate.users < finished:
            reasons.append(f"it has {finished} users, and generate.users is {wanted.config.generate.users}")
        if reasons:
            raise would_replace(store, reasons)

    def check_plans(self, store: Store, plans: Sequence[Plan]) -> None:
        """If no inputs were stored, raise UsageError if a finished user was made from a different plan."""
        done = markers(store, USER_UNITS) if self.inputs is None else {}
        for plan in (plan for plan in plans if plan.user in done):
            with suppress(FileNotFoundError):
                gold = Gold.model_validate_json(store.read(USER_FILES["gold"].format(plan.user)))
                profile = Profile.model_validate_json(store.read(USER_FILES["profile"].format(plan.user)))
                stored = profile.name, [fact.trait for fact in gold.facts]
                if stored != (plan.person.name, [topic.trait.id for topic in plan.topics]):
                    raise would_replace(store, [f"{plan.user} was made from another seed or other settings"])

    def check_models(self, store: Store, cards: Mapping[str, ModelCard]) -> None:
        """Raise UsageError if new users would be made with different model weights than the manifest lists."""
        stored = self.manifest.models if self.manifest else {}
        reasons = [
            f"models.{role} was {old.name} at revision {old.revision} and precision {old.precision}"
            for role, old in stored.items()
            if (new := cards.get(role)) and (old.revision, old.precision) != (new.revision, new.precision)
        ]
        if reasons:
            raise would_replace(store, reasons)

    def _differences(self, stored: Inputs, wanted: Inputs) -> Iterator[str]:
        old, new = (self._deciding_settings(inputs.config) for inputs in (stored, wanted))
        for key in old | new:
            if key.startswith("generate.tasks."):  # a config need not list a question type whose count is 0
                old.setdefault(key, 0)
                new.setdefault(key, 0)
            if key in old and key in new and old[key] != new[key]:
                yield f"{key} was {old[key]!r}, and is {new[key]!r}"
        before, after = stored.config.generate, wanted.config.generate
        if bool(before.catalog) != bool(after.catalog) or stored.catalog not in (None, wanted.catalog):
            yield "it has another catalog"
        if (self.manifest.script if self.manifest else stored.script) not in (None, wanted.script):
            yield "it is a re-roll of other words"
        pairs = zip(stored.personas, wanted.personas, strict=False)
        if bool(before.personas) != bool(after.personas) or any(first != other for first, other in pairs):
            yield "it has other personas"

    def _deciding_settings(self, config: Config) -> dict[str, Any]:
        """Return the settings that decide what a user is like, by dotted key."""
        # A finished split may grow after its server's URL changes. In an unfinished split, a new URL would redo users.
        model_keys = _MODEL_KEYS if self.manifest else _MODEL_KEYS | {"base_url"}
        roles = users.roles(config.generate)
        models = {role: config.models.spec(role).model_dump(mode="json", include=model_keys) for role in roles}
        settings = dict(_flatten(config.generate.model_dump(mode="json", exclude=_FREE_KEYS), "generate"))
        return settings | {
            f"models.{role}.{key}": value for role, spec in models.items() for key, value in spec.items()
        }


def _read_inputs(store: Store) -> Inputs | None:
    """Return the stored inputs, or None.

    A split from release 0.1.0, or without its work folder, has only its config.
    """
    with suppress(FileNotFoundError, ValueError):
        inputs = Inputs.model_validate_json(store.read(_INPUTS))
        if not store.exists(MANIFEST) or not store.exists(CONFIG):
            return inputs
        return inputs.model_copy(update={"config": _read_config(store)})
    return Inputs(config=_read_config(store)) if store.exists(CONFIG) else None


def _read_config(store: Store) -> Config:
    config: Config = parse("config", read_document(store, CONFIG), CONFIG, Config)
    return _storable(config)


def _storable(config: Config) -> Config:
    return Config.model_validate(without_secrets(config.model_dump(mode="json")))


def _flatten(document: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in document.items():
        yield from _flatten(value, f"{prefix}.{key}") if isinstance(value, dict) else [(f"{prefix}.{key}", value)]


def _number(user: str) -> int:
    """Return the number in a generated user's id, and 0 for any other id."""
    found = re.fullmatch(users.ID, user)
    return int(found[2]) if found else 0


def _edited(store: Store, done: Mapping[str, Outcome]) -> Iterator[str]:
    """Yield the names of the users' JSON files that were edited after they were written.

    Media files are named by their hash, so a changed media file counts as damage, not as an edit.
    """
    for outcome in done.values():
        for name, digest in outcome.files.items():
            if name.endswith(".json") and store.exists(name) and sha256(store.read(name)) != digest:
                yield name
