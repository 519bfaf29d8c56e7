"""`generate`: check everything, screen the catalog, make the users, and write the manifest last."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Outcome, Unit, code_revision
from cueforge.configs.loading import Source, load_config
from cueforge.configs.model import Config
from cueforge.factory import screening, users
from cueforge.factory.catalogs import assets, load_catalog
from cueforge.factory.planner import user_id
from cueforge.factory.users import Summary, UserJob
from cueforge.models.backend import Voice
from cueforge.models.registry import prepare
from cueforge.schemas.base import FORMAT_VERSION, fingerprint, release
from cueforge.schemas.catalog import Catalog
from cueforge.schemas.documents import dump
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.manifest import Manifest
from cueforge.schemas.split import CATALOG, CONFIG, MANIFEST, USER_FILES, Split, load_split
from cueforge.schemas.store import Location, Store

_OUR_FILES = re.compile(
    "|".join([r"public/media/[0-9a-f]{64}\.(jpg|wav)", *(file.format(r"u\d+") for file in USER_FILES.values())])
)


def generate(config: Source, out: Location, *, address: str | None = None) -> Split:
    """Make a split in `out`, or go on with the one that is there.

    `config` is a preset's name, a YAML file or a mapping. `address` joins a Ray cluster.
    """
    settings = load_config(config)
    check_output(Store(out), "split")
    generation = Generation(settings)
    with Runtime(settings.cluster, address, [generation.models]) as runtime:
        return generation.run(runtime, Store(out))


class Generation:
    """Making one does every check that needs no cluster."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._catalog = load_catalog(config.generate.catalog)
        UserJob(self._catalog, config.generate, (Voice(id="any", gender=""),), config.seed, 0).plan()
        self.models = prepare(config.models, users.ROLES, assets(self._catalog))
        self._voices = self.models["speak"].prepared.voices
        if not self._voices:
            raise UsageError("models.speak: its backend lists no voices. Return some from its prepare().")
        self._code = code_revision("cueforge.factory", "cueforge.models")
        self._lacking = self._values_without_assets()

    def _values_without_assets(self) -> set[str]:
        pictures = self.models["draw"].prepared.cannot
        sounds = self.models["sound"].prepared.cannot | self.models["hear"].prepared.cannot
        for place, things in self._catalog.clutter.items():
            if lacking := [thing.cutout for thing in things if thing.cutout in pictures]:
                where = f"{self._config.generate.catalog} at /clutter/{place}"
                raise UsageError(f"{where}: there is no cut-out {lacking[0]}; correct or remove it")
        return {
            f"{trait.id}/{value.id}"
            for trait in self._catalog.traits
            for value in trait.values
            if (value.thing and value.thing.cutout in pictures) or (value.sound and value.sound.id in sounds)
        }

    def run(self, runtime: Runtime, store: Store) -> Split:
        with claim(store, "split"):
            ruled_out = self._lacking | self._screen(runtime, store)
            if ruled_out:
                runtime.log(f"ruled out, as not recognisable: {', '.join(sorted(ruled_out))}")
            units = self._user_units(screening.without(self._catalog, ruled_out))
            outcomes = _succeeded(runtime.run(units, self.models, store, seal=[MANIFEST]))
            summaries = [Summary.model_validate(outcomes[unit.name].summary) for unit in units]
            manifest = self._manifest(summaries, sorted(ruled_out))
            self._check_drops(manifest, summaries, runtime)
            store.write(CATALOG, dump("catalog", self._catalog, CATALOG))
            store.write(CONFIG, dump("config", self._config, CONFIG))
            store.write(MANIFEST, dump("manifest", manifest, MANIFEST))
            current = {name for outcome in outcomes.values() for name in outcome.files}
            for name in store.files("public") + store.files("gold"):
                if name not in current and _OUR_FILES.fullmatch(name):  # left by other settings
                    store.delete(name)
        return load_split(store.url)

    def _fingerprint(self, roles: Sequence[str], *inputs: object) -> str:
        return fingerprint(self._code, [self.models[role].identity for role in roles], *inputs)

    def _screen(self, runtime: Runtime, store: Store) -> set[str]:
        settings, units = self._config.generate, []
        for trait in screening.without(self._catalog, self._lacking).traits:
            job = screening.Screening(trait, settings.cue_size, settings.cue_db, self._voices[0].id)
            units.append(
                Unit(
                    name=f"screen/{trait.id}",
                    work=screening.screen,
                    job=job,
                    roles=job.roles,
                    scope="screening",
                    fingerprint=self._fingerprint(job.roles, vars(job)),
                    stages={screening.STAGE: len(trait.values)},
                )
            )
        outcomes = _succeeded(runtime.run(units, self.models, store))
        return {value for outcome in outcomes.values() for value in cast(list[str], outcome.summary)}

    def _user_units(self, catalog: Catalog) -> list[Unit]:
        config, units = self._config, []
        deciding = config.generate.model_dump(mode="json", exclude={"users", "catalog", "max_dropped"})
        common = self._fingerprint(users.ROLES, catalog, deciding, self._voices, config.seed)
        for index in range(config.generate.users):
            job = UserJob(catalog, config.generate, self._voices, config.seed, index)
            plan = job.plan()
            units.append(
                Unit(
                    name=f"user/{user_id(index)}",
                    work=users.make_user,
                    job=job,
                    roles=users.ROLES,
                    scope=user_id(index),
                    fingerprint=fingerprint(common, repr(plan.person), [topic.other for topic in plan.topics]),
                    stages=users.stages(plan),
                )
            )
        return units

    def _manifest(self, summaries: Sequence[Summary], ruled_out: Sequence[str]) -> Manifest:
        drops = [drop for summary in summaries for drop in summary.drops]
        remade = sum((Counter(summary.remade) for summary in summaries), Counter[str]())
        return Manifest(
            kind="split",
            format_version=FORMAT_VERSION,
            source=release(),
            users=tuple(summary.entry for summary in summaries),
            models={role: model.prepared.card for role, model in self.models.items()},
            dropped_sessions=Counter(drop.reason for drop in drops if drop.what == "session"),
            dropped_questions=Counter(drop.reason for drop in drops if drop.what == "question"),
            remade=dict(sorted(remade.items())),
            ruled_out=tuple(ruled_out),
        )

    def _check_drops(self, manifest: Manifest, summaries: Sequence[Summary], runtime: Runtime) -> None:
        kept = sum(user.counts.questions for user in manifest.users)
        dropped = sum(manifest.dropped_questions.values())
        runtime.log(f"failed a check and were made again: {_by_reason(manifest.remade)}")
        runtime.log(
            f"kept {kept} of {kept + dropped} questions; dropped questions: "
            f"{_by_reason(manifest.dropped_questions)}; dropped sessions: {_by_reason(manifest.dropped_sessions)}"
        )
        if not kept or dropped > self._config.generate.max_dropped * (kept + dropped):
            details = [drop.detail for summary in summaries for drop in summary.drops if drop.detail]
            raise CueforgeError(
                f"The split is not finished: {dropped} of {kept + dropped} questions were dropped "
                f"({_by_reason(manifest.dropped_questions)}). Raise generate.attempts, use stronger models or "
                f"cues, or raise generate.max_dropped.{' For example: ' + details[0] if details else ''}"
            )


def _by_reason(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {reason}" for reason, count in counts.items()) or "none"


def _succeeded(outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    if failed := {name: outcome.error for name, outcome in sorted(outcomes.items()) if outcome.error}:
        name, error = next(iter(failed.items()))
        raise CueforgeError(
            f"The split is not finished: {len(failed)} of {len(outcomes)} units failed. {name}: {error}\n"
            "Finished work is kept. Mend the cause and repeat the command. If the writer's text failed its "
            "checks, raise generate.attempts or use a stronger writer."
        )
    return outcomes
