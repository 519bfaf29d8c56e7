"""`generate`: check everything, screen the catalog, make the users, and write the manifest last."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import cast

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Outcome, Unit, code_revision, intact, markers
from cueforge.configs.loading import Source as ConfigSource
from cueforge.configs.loading import load_config, load_reroll_config
from cueforge.configs.model import Config, Generate
from cueforge.factory.assembly import users
from cueforge.factory.assembly.users import Summary, UserJob
from cueforge.factory.catalog.assets import extras, lacking
from cueforge.factory.catalog.language import language_pack, places_of
from cueforge.factory.catalog.loading import assets, load_catalog
from cueforge.factory.drops import excess_losses, losses_by_kind
from cueforge.factory.existing import USER_UNITS, ExistingWork, Inputs, would_replace
from cueforge.factory.head_start import MOST_USERS, HeadStart
from cueforge.factory.manifests import extended, manifest_of, update_spending, with_spending
from cueforge.factory.media import screening
from cueforge.factory.planner import Planner
from cueforge.factory.planning.people import load_personas
from cueforge.factory.planning.plan import Plan
from cueforge.factory.review.regenerating import KeptReview
from cueforge.factory.scripts import sources
from cueforge.factory.scripts.sources import Source
from cueforge.factory.tasks.registry import check_tasks, may_be_subject
from cueforge.factory.text import extension
from cueforge.models.batch.backend import is_batch
from cueforge.models.common.tokens import Tokenizer
from cueforge.models.registry import Ready, prepare
from cueforge.schemas.base import fingerprint
from cueforge.schemas.card.writing import write_card
from cueforge.schemas.documents import dump
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.io.store import PARTIAL, Location, Store
from cueforge.schemas.records.catalog import Trait
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.records.review import REASONS
from cueforge.schemas.split import CATALOG, CONFIG, MANIFEST, SCRIPT, USER_FILES, Split, load_split, split_of
from cueforge.schemas.validation import validate

_OUR_FILES = re.compile(
    "|".join(
        [
            r"(public/media|gold/portraits|gold/scenes|gold/tracks)/[0-9a-f]{64}\.(jpg|wav)",
            *(file.format(users.ID) for file in (*USER_FILES.values(), SCRIPT)),
        ]
    )
)


def generate(
    config: ConfigSource,
    out: Location,
    *,
    source: Location | None = None,
    address: str | None = None,
    overwrite: bool = False,
    max_cost: float | None = None,
) -> Split:
    """Generate a split in `out`, or resume or add users to the split that is already there.

    `config` is a preset's name, a YAML file or a mapping. `source` is a split to re-roll. `address` joins a Ray
    cluster. Without `overwrite`, a call that would replace finished work raises UsageError and changes nothing.
    CostLimitReached is raised before this call spends more than `max_cost`.
    """
    store = Store(out)
    if source is not None and Store(source).url == store.url:
        raise UsageError(f"{store.url} is the split to re-roll. Give another --out.")
    settings = load_config(config) if source is None else load_reroll_config(config, (), sources.settings_of(source))
    generation = Generation(settings, store, overwrite=overwrite, source=source)
    with Runtime(settings.cluster, address, [generation.models], max_cost=max_cost) as runtime:
        return generation.run(runtime, store)


class Generation:
    """A generation job. The constructor runs every check that needs no cluster."""

    def __init__(
        self,
        config: Config,
        store: Store | None,
        known: Collection[Ready] = (),
        *,
        overwrite: bool = False,
        source: Location | None = None,
    ) -> None:
        check_tasks(config.generate)
        if store:
            check_output(store, "split", CONFIG)
        self._existing = ExistingWork.read(store, overwrite=overwrite) if store else ExistingWork()
        self._seed = self._existing.seed(config, overwrite=overwrite)
        self._config, self._overwrite = config, overwrite
        settings = self._settings = config.generate
        self._source = sources.source_for(settings, source)
        self._catalog = self._source.catalog if self._source else load_catalog(settings.catalog, settings.language)
        self._personas = () if self._source else load_personas(settings)
        self._extends = bool(settings.new_traits and not self._source)
        self._inputs = Inputs.of(
            config.model_copy(update={"seed": self._seed}), self._catalog, self._personas, self._source
        )
        if store and not overwrite:
            self._existing.check_keeps(store, self._inputs)
        self._catalog = self._existing.catalog or self._catalog
        try:
            self._tokenizer = Tokenizer.checked(settings.tokenizer) if settings.tokenizer else None
        except UsageError as error:
            raise UsageError(f"generate.tokenizer: {error}") from error
        if not self._extends:
            Planner(self._catalog, settings, self._seed, personas=self._personas, source=self._source).plan(0)
        elif not any(trait.kind == "habit" and trait.seen for trait in self._catalog.traits):
            raise UsageError("generate.new_traits: the catalog has no seen habit to serve as an example. Add one.")
        self.models = prepare(config.models, users.roles(settings), assets(self._catalog), known)
        if store and settings.users > self._existing.users:
            self._existing.check_models(store, {role: model.prepared.card for role, model in self.models.items()})
        self._code = code_revision("factory")
        planner = self._planner(self._without_assets())
        if not self._extends:
            planner.plan(0)

    def _planner(self, ruled_out: Collection[str]) -> Planner:
        voices, drawable = self.models["speak"].prepared.voices, self.models["draw"].prepared.has
        return Planner(
            self._catalog, self._settings, self._seed, voices, self._personas, ruled_out, drawable, self._source
        )

    def _without_assets(self) -> set[str]:
        return lacking(self._catalog, *(self.models[role].prepared for role in ("draw", "sound", "hear")))

    def run(self, runtime: Runtime, store: Store) -> Split:
        with claim(store, "split", CONFIG):
            if not self._overwrite and ExistingWork.read(store, overwrite=False) != self._existing:
                raise would_replace(store, ["another command wrote to it while this one was starting"])
            review = KeptReview(store, runtime)
            review.read()  # a wrong decision stops the command before any work
            if finished := self._existing.manifest:
                self._restore(runtime, store, finished, review)
                runtime.log(f"keeping the {self._existing.users} users that the split has")
            elif not store.exists(MANIFEST) and not self._existing.journalled:  # before any call depends on the seed
                self._inputs.save(store)
            if self._settings.users > self._existing.users:
                self._make(runtime, store, review)
            elif self._existing.growth_was_interrupted:
                self._finish_growing(store, load_split(store.url).manifest)
            review.apply(self.models)
            update_spending(store, self.models)
        return load_split(store.url)

    def _make(self, runtime: Runtime, store: Store, review: KeptReview) -> None:
        """Make the users that the split lacks. A finished split stays valid while users are added to it."""
        finished = self._existing.manifest and load_split(store.url).manifest
        if self._source:
            runtime.log(_what_is_rerolled(self._source, self._settings))
        if self._extends and not self._existing.catalog:
            self._extend(runtime, store)
        draw = self.models["draw"].prepared
        if missing := {thing.name for thing in extras(self._catalog) if not draw.has(thing)}:
            runtime.log(f"left out of scenes and options, because models.draw lacks them: {_some(missing)}")
        plans, ruled_out, early = self._screened_plans(runtime, store, finished.ruled_out if finished else ())
        if lacked := self._without_assets():
            runtime.log(f"ruled out, because the models have no picture or recording of them: {_some(lacked)}")
        if failed := ruled_out - lacked:
            runtime.log(f"ruled out, because they failed screening: {', '.join(sorted(failed))}")
        if not self._overwrite:
            made_now = {name.removeprefix(f"{USER_UNITS}/") for name in early}
            self._existing.check_plans(store, [plan for plan in plans if plan.user not in made_now])
        if not finished:
            review.take_out()
            store.delete(MANIFEST)
            self._inputs.save(store)
        units = self._user_units(plans)
        outcomes = {
            unit.name: outcome
            for unit in units
            if (outcome := early.get(unit.name)) and outcome.fingerprint == unit.fingerprint
        }
        if left := [unit for unit in units if unit.name not in outcomes]:
            outcomes |= runtime.run(left, self.models, store)
        _succeeded(outcomes)
        summaries = [Summary.model_validate(outcomes[unit.name].summary) for unit in units]
        manifest = manifest_of(summaries, self._settings, self.models, self._tokenizer, ruled_out, self._source)
        manifest = with_spending(extended(finished, manifest) if finished else manifest, store, self.models, finished)
        self._check_drops(split_of(store, manifest), summaries, runtime)
        if finished:
            store.write(MANIFEST, dump("manifest", manifest, MANIFEST))
            self._finish_growing(store, manifest)
            return
        _delete_leftovers(store, outcomes)
        config = dump("config", self._inputs.config, CONFIG)
        store.write_all({CATALOG: dump("catalog", self._catalog, CATALOG), CONFIG: config})
        write_card(store, manifest)
        store.write(MANIFEST, dump("manifest", manifest, MANIFEST))

    def _finish_growing(self, store: Store, manifest: Manifest) -> None:
        """Write what follows a grown split's manifest. The config says how many users are finished, so it is last."""
        write_card(store, manifest)
        self._inputs.save(store)
        store.write(CONFIG, dump("config", self._inputs.config, CONFIG))

    def _restore(self, runtime: Runtime, store: Store, manifest: Manifest, review: KeptReview) -> None:
        """Restore a finished split's missing files from the journal. Raise UsageError if the split stays invalid."""
        done = markers(store, USER_UNITS)
        if (done and all(intact(outcome, store) for outcome in done.values())) or validate(store.url).ok:
            return
        present = {*store.files("public"), *store.files("gold")}
        planner, units = self._planner(manifest.ruled_out), []
        for unit in self._user_units([planner.plan(index) for index in range(self._existing.users)]):
            files = done[unit.scope].files if unit.scope in done else {}
            if missing := {name: digest for name, digest in files.items() if name not in present}:
                job = unit.job, missing
                units.append(
                    replace(unit, name=f"restore/{unit.scope}", work=users.restore_files, job=job, always=True)
                )
        if units:
            _succeeded(runtime.run(units, self.models, store))
        review.repair()
        if errors := validate(store.url).errors:
            raise would_replace(store, [f"it was changed and is not valid ({errors[0]})"])

    def _fingerprint(self, roles: Sequence[str], *inputs: object) -> str:
        identities = [self.models[role].identity for role in roles]
        return fingerprint(self._code, language_pack(self._settings.language), identities, *inputs)

    def _extend(self, runtime: Runtime, store: Store) -> None:
        job = extension.Extension(self._catalog, self._settings.new_traits, self._settings.attempts, self._seed)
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

    def _screened_plans(
        self, runtime: Runtime, store: Store, known_bad: Collection[str]
    ) -> tuple[list[Plan], set[str], dict[str, Outcome]]:
        """Plan the new users, screen the traits that the plans use, and plan again until no value is ruled out.

        Return the plans, what is ruled out, and the outcomes of all units, including users that had a head start.
        """
        ruled_out, outcomes = self._without_assets() | set(known_bad), dict[str, Outcome]()
        while True:
            planner = self._planner(ruled_out)
            plans = [planner.plan(index) for index in range(self._existing.users, self._settings.users)]
            traits = screening.traits_to_screen(plans)
            head_start = None if outcomes else self._head_start(plans, frozenset(ruled_out), store)
            units = [
                self._screening_unit(trait, planner.voices[0].id)
                for name, trait in traits.items()
                if screening.unit_name(name) not in outcomes
            ]
            if head_start:
                units = head_start.ordered(units)
            if units:
                outcomes |= runtime.run(units, self.models, store, followers=head_start)
            screened = _succeeded({unit.name: outcomes[unit.name] for unit in units})
            if not (failed := {value for outcome in screened.values() for value in cast(list[str], outcome.summary)}):
                return plans, ruled_out, outcomes
            ruled_out |= failed

    def _head_start(self, plans: Sequence[Plan], ruled_out: frozenset[str], store: Store) -> HeadStart | None:
        """Return a head start for the users, unless it could replace earlier work, or waste calls.

        Padding and re-rolls draw on traits that are not the user's own, and a batch should hold all users' requests.
        """
        is_new = not (self._existing.inputs or self._existing.journalled or store.exists(MANIFEST))
        batched = any(is_batch(model.spec) for model in self.models.values())
        if not is_new or batched or self._source or self._settings.history_tokens or len(plans) > MOST_USERS:
            return None
        return HeadStart(
            plans, lambda failed: self._planner(ruled_out | failed), self._user_units, users.roles(self._settings)
        )

    def _screening_unit(self, trait: Trait, voice: str) -> Unit:
        job = self._screening(trait, voice)
        return Unit(
            name=screening.unit_name(trait.id),
            work=screening.screen,
            job=job,
            roles=job.roles,
            scope="screening",
            fingerprint=self._fingerprint(job.roles, vars(job)),
            stages={screening.STAGE: len(trait.values)},
        )

    def _screening(self, trait: Trait, voice: str) -> screening.Screening:
        settings, places = self._settings, places_of(self._catalog)
        return screening.Screening(
            trait,
            places=tuple(places[id] for id in trait.places) if trait.seen else (),
            cue_size=settings.cue_size,
            cue_db=settings.cue_db,
            voice=voice,
            language=settings.language,
            part=settings.part,
            central=may_be_subject(trait, settings),
            from_library=self._from_library,
        )

    @property
    def _from_library(self) -> bool:
        return self.models["draw"].prepared.labels is not None

    def _user_units(self, plans: Sequence[Plan]) -> list[Unit]:
        settings, roles = self._settings, users.roles(self._settings)
        deciding = settings.model_dump(mode="json", exclude={"users", "catalog", "personas", "max_dropped"})
        common = self._fingerprint(roles, self._catalog, deciding, repr(self._tokenizer), self._inputs.script)
        scripts = self._source and self._source.scripts
        return [
            Unit(
                name=f"{USER_UNITS}/{plan.user}",
                work=users.make_user,
                job=UserJob(
                    plan,
                    settings,
                    self._tokenizer,
                    scripts[plan.index] if scripts else None,
                    draws_subjects=not self._from_library,
                ),
                roles=roles,
                scope=plan.user,
                fingerprint=fingerprint(common, repr(plan)),
                stages=users.stages(plan),
            )
            for plan in plans
        ]

    def _check_drops(self, split: Split, summaries: Sequence[Summary], runtime: Runtime) -> None:
        manifest, most = split.manifest, self._settings.max_dropped
        reviewed_out = sum(manifest.dropped_questions.get(reason, 0) for reason in REASONS)  # no fault of the models
        kept, dropped = (
            split.counts["questions"] + reviewed_out,
            sum(manifest.dropped_questions.values()) - reviewed_out,
        )
        runtime.log(f"failed a check and were made again: {_by_reason(manifest.remade)}")
        runtime.log(
            f"kept {kept} of {kept + dropped} questions; dropped questions: "
            f"{_by_reason(manifest.dropped_questions)}; dropped sessions: {_by_reason(manifest.dropped_sessions)}"
        )
        if manifest.dropped_bios:
            runtime.log(f"bios left out: {_by_reason(manifest.dropped_bios)}")
        excess = excess_losses(losses_by_kind(split.users, self._catalog, REASONS), most) if dropped else []
        if not kept or dropped > most * (kept + dropped):
            excess.insert(0, f"{dropped} of {kept + dropped} questions")
        if excess:
            details = [drop.detail for summary in summaries for drop in summary.drops if drop.detail]
            raise CueforgeError(
                f"The split is not finished: {', '.join(excess)} were dropped "
                f"({_by_reason(manifest.dropped_questions)}). Raise generate.attempts or generate.max_dropped, or use "
                f"stronger models or cues with --overwrite.{' For example: ' + details[0] if details else ''}"
            )


def _what_is_rerolled(source: Source, settings: Generate) -> str:
    line = f"re-rolling {settings.users} of the {len(source.scripts)} users of {source.name}: no writer is called"
    if settings.script == "builtin":
        line += ". The words are built in and model-written; to write new ones, add --set generate.script=null"
    if source.not_carried:
        line += (
            f". Not kept from its review, as pictures and implicit options are drawn anew: {_some(source.not_carried)}"
        )
    return line


def _delete_leftovers(store: Store, outcomes: Mapping[str, Outcome]) -> None:
    """Delete the files of other settings, and those that a lost worker began. The researcher's own files are kept."""
    current = {name for outcome in outcomes.values() for name in outcome.files}
    for name in store.files("public") + store.files("gold"):
        if PARTIAL in name or (name not in current and _OUR_FILES.fullmatch(name)):
            store.delete(name)


def _some(names: Collection[str], most: int = 12) -> str:
    listed = ", ".join(sorted(names)[:most])
    return listed if len(names) <= most else f"{listed} and {len(names) - most} more"


def _by_reason(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {reason}" for reason, count in counts.items()) or "none"


def _succeeded(outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    if failed := {name: outcome.error for name, outcome in sorted(outcomes.items()) if outcome.error}:
        name, error = next(iter(failed.items()))
        raise CueforgeError(
            f"The split is not finished: {len(failed)} of {len(outcomes)} units failed. {name}: {error}\n"
            "Finished work is kept. Fix the cause and repeat the command. If the writer's text failed its "
            "checks, raise generate.attempts or use a stronger writer."
        )
    return outcomes
