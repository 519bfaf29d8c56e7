"""`generate`: check everything, screen the catalog, make the users, and write the manifest last."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import cast

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Outcome, Unit, code_revision
from cueforge.configs.loading import Source, load_config
from cueforge.configs.model import Config
from cueforge.factory import extension, screening, users
from cueforge.factory.catalogs import assets, load_catalog
from cueforge.factory.language import tongue
from cueforge.factory.length import IMAGE_TOKENS
from cueforge.factory.parts import lacking_pictures, without_pictures
from cueforge.factory.people import load_personas
from cueforge.factory.plan import Plan
from cueforge.factory.planner import Planner
from cueforge.factory.users import Summary, UserJob
from cueforge.models import folders
from cueforge.models.registry import Ready, prepare
from cueforge.models.tokens import ESTIMATE, Tokenizer
from cueforge.schemas.base import FORMAT_VERSION, fingerprint, release
from cueforge.schemas.card import write_card
from cueforge.schemas.catalog import Trait
from cueforge.schemas.documents import dump
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.manifest import Length, Manifest
from cueforge.schemas.split import CATALOG, CONFIG, MANIFEST, USER_FILES, Split, load_split
from cueforge.schemas.store import Location, Store

_OUR_USERS = r"(u|dev|test)\d+(-twin)?"
_OUR_FILES = re.compile(
    "|".join(
        [
            r"(public/media|gold/portraits|gold/tracks)/[0-9a-f]{64}\.(jpg|wav)",
            *(file.format(_OUR_USERS) for file in USER_FILES.values()),
        ]
    )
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

    def __init__(self, config: Config, known: Collection[Ready] = ()) -> None:
        self._config = config
        settings = self._settings = config.generate
        self._catalog = load_catalog(settings.catalog, settings.language)
        self._personas = load_personas(settings)
        try:
            self._tokenizer = Tokenizer.checked(settings.tokenizer) if settings.tokenizer else None
        except UsageError as error:
            raise UsageError(f"generate.tokenizer: {error}") from error
        if not settings.new_traits:
            Planner(self._catalog, settings, config.seed, personas=self._personas).plan(0)
        elif not any(trait.kind == "habit" and trait.seen for trait in self._catalog.traits):
            raise UsageError("generate.new_traits: the catalog has no seen habit to serve as an example. Add one.")
        self.models = prepare(config.models, users.roles(settings), assets(self._catalog), known)
        self._code = code_revision("cueforge.factory", "cueforge.models")
        planner = self._planner(self._without_assets())
        if not settings.new_traits:
            planner.plan(0)

    def _planner(self, ruled_out: Collection[str]) -> Planner:
        voices = self.models["speak"].prepared.voices
        catalog = without_pictures(self._catalog, self.models["draw"].prepared.cannot)
        return Planner(catalog, self._settings, self._config.seed, voices, self._personas, ruled_out)

    def _without_assets(self) -> set[str]:
        pictures = self.models["draw"].prepared.cannot
        sounds = self.models["sound"].prepared.cannot | self.models["hear"].prepared.cannot
        return {
            f"{trait.id}/{value.id}"
            for trait in self._catalog.traits
            for value in trait.values
            if (value.thing and value.thing.cutout in pictures) or (value.sound and value.sound.id in sounds)
        }

    def run(self, runtime: Runtime, store: Store) -> Split:
        with claim(store, "split"):
            if self._settings.new_traits:
                self._extend(runtime, store)
            if lacking := lacking_pictures(self._catalog, self.models["draw"].prepared.cannot):
                runtime.log(f"left out of scenes and options, for want of a cut-out: {', '.join(lacking)}")
            plans, ruled_out = self._screened_plans(runtime, store)
            if ruled_out:
                runtime.log(f"ruled out, as not recognisable: {', '.join(sorted(ruled_out))}")
            units = self._user_units(plans)
            outcomes = _succeeded(runtime.run(units, self.models, store, seal=[MANIFEST]))
            summaries = [Summary.model_validate(outcomes[unit.name].summary) for unit in units]
            manifest = self._manifest(summaries, sorted(ruled_out))
            self._check_drops(manifest, summaries, runtime)
            store.write(CATALOG, dump("catalog", self._catalog, CATALOG))
            store.write(CONFIG, dump("config", self._config, CONFIG))
            write_card(store, manifest)
            store.write(MANIFEST, dump("manifest", manifest, MANIFEST))
            current = {name for outcome in outcomes.values() for name in outcome.files}
            for name in store.files("public") + store.files("gold"):
                if name not in current and _OUR_FILES.fullmatch(name):  # left by other settings
                    store.delete(name)
        return load_split(store.url)

    def _fingerprint(self, roles: Sequence[str], *inputs: object) -> str:
        identities = [self.models[role].identity for role in roles]
        return fingerprint(self._code, tongue(self._settings.language), identities, *inputs)

    def _extend(self, runtime: Runtime, store: Store) -> None:
        job = extension.Extension(self._catalog, self._settings.new_traits, self._settings.attempts, self._config.seed)
        unit = Unit(
            name="catalog",
            work=extension.extend,
            job=job,
            roles=("write",),
            scope="catalog",
            fingerprint=self._fingerprint(["write"], vars(job)),
            stages={extension.STAGE: job.count},
        )
        added = cast(list[object], _succeeded(runtime.run([unit], self.models, store))[unit.name].summary)
        traits = (*self._catalog.traits, *map(Trait.model_validate, added))
        self._catalog = self._catalog.model_copy(update={"traits": traits})
        self.models |= prepare(self._config.models, ["draw"], assets(self._catalog))

    def _screened_plans(self, runtime: Runtime, store: Store) -> tuple[list[Plan], set[str]]:
        """Plan, screen the traits that the plans use, and plan again until no value is ruled out."""
        settings, ruled_out, screened = self._settings, self._without_assets(), set[str]()
        while True:
            planner = self._planner(ruled_out)
            plans, units = planner.plans(), []
            stand_in = next((thing for things in planner.catalog.clutter.values() for thing in things), None)
            for name, trait in sorted(screening.rendered(plans).items()):
                voice, central = planner.voices[0].id, screening.central(trait, settings)
                job = screening.Screening(
                    trait, settings.cue_size, settings.cue_db, voice, settings.language, stand_in, central
                )
                if name not in screened:
                    screened.add(name)
                    units.append(
                        Unit(
                            name=f"screen/{name}",
                            work=screening.screen,
                            job=job,
                            roles=job.roles,
                            scope="screening",
                            fingerprint=self._fingerprint(job.roles, vars(job)),
                            stages={screening.STAGE: len(trait.values)},
                        )
                    )
            outcomes = _succeeded(runtime.run(units, self.models, store)) if units else {}
            if not (failed := {value for one in outcomes.values() for value in cast(list[str], one.summary)}):
                return plans, ruled_out
            ruled_out |= failed

    def _user_units(self, plans: Sequence[Plan]) -> list[Unit]:
        settings, roles = self._settings, users.roles(self._settings)
        deciding = settings.model_dump(mode="json", exclude={"users", "catalog", "personas", "max_dropped"})
        common = self._fingerprint(roles, self._catalog, deciding, repr(self._tokenizer))
        return [
            Unit(
                name=f"user/{plan.user}",
                work=users.make_user,
                job=UserJob(plan, settings, self._tokenizer),
                roles=roles,
                scope=plan.user,
                fingerprint=fingerprint(common, repr(plan)),
                stages=users.stages(plan),
            )
            for plan in plans
        ]

    def _manifest(self, summaries: Sequence[Summary], ruled_out: Sequence[str]) -> Manifest:
        drops = [drop for summary in summaries for drop in summary.drops]
        remade = sum((Counter(summary.remade) for summary in summaries), Counter[str]())
        counted = f"an estimate, at {ESTIMATE}"
        if tokenizer := self._tokenizer:
            name = folders.title(tokenizer.name) if Path(tokenizer.name).expanduser().is_dir() else tokenizer.name
            counted = f"the tokenizer of {name}, revision {tokenizer.revision}"
        return Manifest(
            kind="split",
            format_version=FORMAT_VERSION,
            source=release(),
            language=self._settings.language,
            users=tuple(entry for summary in summaries for entry in summary.entries),
            models={role: model.prepared.card for role, model in self.models.items()},
            dropped_sessions=Counter(drop.reason for drop in drops if drop.what == "session"),
            dropped_questions=Counter(drop.reason for drop in drops if drop.what == "question"),
            remade=dict(sorted(remade.items())),
            ruled_out=tuple(ruled_out),
            length=Length(text=counted, images=IMAGE_TOKENS, padded_to=self._settings.history_tokens),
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
