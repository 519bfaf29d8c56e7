"""An evaluation's units. Each unit covers a user and their twin, so that a request which they share is made once."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cueforge.cluster.units import Output, Tick, Unit, code_revision, together
from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.answering.jobs import AnsweringJob
from cueforge.evaluate.answering.unit import answer_all
from cueforge.evaluate.perception.percepts import Perception, PerceptionJob, perceive
from cueforge.evaluate.planning.grid import memory_roles
from cueforge.evaluate.planning.sampling import Asked
from cueforge.evaluate.plugins.lookup import Plugin
from cueforge.models.common.tokens import Tokenizer, estimate
from cueforge.models.protocols import Models
from cueforge.models.registry import Ready
from cueforge.schemas.base import fingerprint
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Scoring
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.result import Setting
from cueforge.schemas.split import UserFiles

_DECIDING = {"k", "budget", "oracle", "retrieval_only", "repeats", "answer_tokens", "seed"}


@dataclass(frozen=True)
class _Each:
    work: Callable[[Any, Models, Tick], Awaitable[Output]]
    jobs: tuple[Any, ...]


async def _for_each(each: _Each, models: Models, tick: Tick) -> Output:
    """Run the jobs concurrently and merge their outputs. The merged summary is the list of the jobs' summaries."""
    outputs = await together(each.work(job, models, tick) for job in each.jobs)
    files = {name: data for output in outputs for name, data in output.files.items()}
    error = next((output.error for output in outputs if output.error), None)
    return Output(files, [output.summary for output in outputs], error)


@dataclass(frozen=True)
class UnitPlanner:
    """A builder of an evaluation's perception and answering units."""

    config: Evaluate
    settings: Sequence[Setting]
    plugins: Mapping[str, Plugin]
    models: Mapping[str, Ready]
    tokenizer: Tokenizer | None
    language: str
    scoring: Scoring
    store: Store
    catalog: str
    """The hash of the catalog, whose words are used to trace cues."""
    fallbacks: Mapping[Modality, Perception]
    """By modality, how the `source` level perceives a file that came with no caption or transcript."""
    encoded_as_text: frozenset[Modality]
    """The modalities that must not be sent to the encoder as files, although the encoder supports them."""
    code: str = code_revision("evaluate")

    def units(self, family: Sequence[UserFiles], asked: Asked) -> Iterator[Unit]:
        """Yield the units for a user and their twin. Only media that some memory will read are perceived, once."""
        if not (users := [user for user in family if asked.get(user.id)]):
            return
        sharing = defaultdict(list)
        for one in self.settings:
            sharing[one.memory, one.captions, one.audio, one.index, one.without].append(one)
        groups = [[self._job(user, settings, asked) for user in users] for settings in sharing.values()]
        wanted: defaultdict[Perception, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        reads: list[list[Perception]] = []
        for jobs in groups:
            needs = [(how, job.user.id, media) for job in jobs for how, media in job.media_to_perceive() if media]
            for how, user_id, media in needs:
                wanted[how][user_id] |= media
            reads.append(sorted({how for how, *_ in needs}, key=lambda how: how.audio or ""))
        # A unit can wait for only one other unit, so a history is perceived after the pictures in its options.
        perceiving: dict[Perception, Unit] = {}
        for how in sorted(wanted, key=lambda how: how.audio or ""):
            perceiving[how] = self._perceiving(users, how, wanted[how], perceiving.get(Perception(how.captions)))
        yield from perceiving.values()
        for jobs, read in zip(groups, reads, strict=True):
            yield self._answering(jobs, perceiving[read[-1]] if read else None)

    def _senses(self, role: str) -> frozenset[Modality]:
        return self.models[role].prepared.senses if role in self.models else frozenset()

    def _job(self, user: UserFiles, settings: Sequence[Setting], asked: Asked) -> AnsweringJob:
        return AnsweringJob(
            user=user,
            settings=tuple(settings),
            plugin=self.plugins.get(settings[0].memory),
            asked=frozenset(asked[user.id]),
            config=self.config,
            language=self.language,
            scoring=self.scoring,
            judged="judge" in self.models,
            senses=self._senses("answer"),
            encodes=self._senses("encode") - self.encoded_as_text,
            encoded_as_text=self.encoded_as_text,
            tokens=self.tokenizer or estimate,
            store=self.store,
        )

    def _fingerprint(self, jobs: Sequence[AnsweringJob | PerceptionJob], roles: Sequence[str], *inputs: object) -> str:
        models = [self.models[role].identity for role in roles]
        return fingerprint(self.code, [job.user.hash for job in jobs], models, self.language, *inputs)

    def _perceiving(
        self, users: Sequence[UserFiles], how: Perception, wanted: Mapping[str, set[str]], after: Unit | None
    ) -> Unit:
        limits = self.config.caption_tokens, self.config.close_ups
        closed_class = "hear" in self.models and self.models["hear"].prepared.knows_only is not None
        jobs = []
        for user in users:
            own = tuple(one for one in user.media() if one.id in wanted[user.id])
            jobs.append(PerceptionJob(user, how, own, *limits, self.language, self.fallbacks, closed_class))
        media = [(medium, job.way(medium)) for job in jobs for medium in job.media]
        roles = tuple(sorted({role for medium, way in media if medium.path for role in way.roles([medium.kind])}))
        ids = [[medium.id for medium in job.media] for job in jobs]
        return Unit(
            name=f"{how.folder}/{users[0].id}",
            work=_for_each,
            job=_Each(perceive, tuple(jobs)),
            roles=roles,
            # Unrelated users may be offered the same picture, so all options share a journal.
            scope=users[0].twin_of or users[0].id if how.audio else "options",
            fingerprint=self._fingerprint(jobs, roles, ids, limits, after and after.fingerprint),
            stages={how.stage: len(media)},
            after=after.name if after else None,
        )

    def _answering(self, jobs: Sequence[AnsweringJob], after: Unit | None) -> Unit:
        first, plugin = jobs[0], jobs[0].plugin
        roles = ("answer",) * (not self.config.retrieval_only) + ("judge",) * first.judged
        roles += memory_roles(first.settings[0], self.plugins)
        inputs = (
            first.settings,
            plugin and (plugin.source, dict(plugin.options)),
            [sorted(job.asked) for job in jobs],
            self.config.model_dump(include=_DECIDING),
            repr(self.tokenizer),
            self.catalog,
            self.scoring,
            sorted(self.encoded_as_text),
            after and after.fingerprint,
        )
        each = sum(len(job.asked) for job in jobs) * first.repeats
        return Unit(
            name=first.name,
            work=_for_each,
            job=_Each(answer_all, tuple(jobs)),
            roles=roles,
            scope=first.user.twin_of or first.user.id,
            fingerprint=self._fingerprint(jobs, roles, *inputs),
            stages={setting.setting: each for setting in first.settings},
            after=after.name if after else None,
            gpus=plugin.gpus if plugin else 0,
            always=bool(plugin and plugin.foreign),
        )
