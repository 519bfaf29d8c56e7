"""An evaluation's units. Each serves a user and their twin, so that a request which they share is made once."""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from cueforge.cluster.units import Output, Tick, Unit, code_revision, together
from cueforge.configs.model import Evaluate
from cueforge.evaluate.answering import Answering, answer_all
from cueforge.evaluate.memories import ORACLE, ORACLE_PERCEIVED, memory_class
from cueforge.evaluate.oracle import evidence_rounds
from cueforge.evaluate.perception import HISTORY, OPTIONS, STAGES, Perceiving, perceive, pictures_of, roles_for, sent_in
from cueforge.models.protocols import Models
from cueforge.models.registry import Ready
from cueforge.schemas.base import fingerprint
from cueforge.schemas.split import Split, UserFiles
from cueforge.schemas.store import Store

# By memory and user, the ids of the questions to ask. A memory that is not named is asked them all.
Chosen = Mapping[str, Mapping[str, Collection[str]]]


def families(split: Split) -> list[list[UserFiles]]:
    """Each user, followed by their twin if they have one."""
    found = {user.id: [user] for user in split.users if not user.twin_of}
    for user in split.users:
        if user.twin_of:
            found[user.twin_of].append(user)
    return list(found.values())


@dataclass(frozen=True)
class _Each:
    work: Callable[[Any, Models, Tick], Awaitable[Output]]
    jobs: tuple[Any, ...]


async def _for_each(each: _Each, models: Models, tick: Tick) -> Output:
    outputs = await together(each.work(job, models, tick) for job in each.jobs)
    summary: Counter[str] = Counter()
    for output in outputs:
        summary.update(cast(dict[str, int], output.summary or {}))
    files = {name: data for output in outputs for name, data in output.files.items()}
    return Output(files, {**summary}, next((output.error for output in outputs if output.error), None))


class Planner:
    def __init__(
        self, settings: Evaluate, models: Mapping[str, Ready], language: str, store: Store, chosen: Chosen
    ) -> None:
        self._settings = settings
        self._models = models
        self._language = language
        self._store = store
        self._chosen = chosen
        self._memories = {name: memory_class(name) for name in settings.memories}
        self._code = code_revision("cueforge.evaluate", "cueforge.models")

    def units(self, family: Sequence[UserFiles]) -> Iterator[Unit]:
        """Only what some memory will read is perceived."""
        answering: dict[str, list[Answering]] = {name: [] for name in self._memories}
        wanted: dict[str, list[Perceiving]] = {OPTIONS: [], HISTORY: []}
        for user in family:
            questions, media = user.questions(), user.media()
            pictures: set[str] = set()
            sent = sent_in(user.sessions()) if any(self._memories.values()) else set()
            for name in self._memories:
                asked = [one for one in questions if name not in self._chosen or one.id in self._chosen[name][user.id]]
                ids = tuple(one.id for one in asked)
                answering[name].append(Answering(user, name, ids, self._settings, self._language, self._store))
                if name != ORACLE:
                    pictures |= pictures_of(asked)
                if name == ORACLE_PERCEIVED:
                    sent |= sent_in(user.sessions(), evidence_rounds(user, ids))
            for part, needed in ((OPTIONS, pictures), (HISTORY, sent)):
                some = tuple(medium for medium in media if medium.id in needed)
                wanted[part].append(Perceiving(user, part, some, self._settings, self._language))
        options = history = None
        if any(job.media for job in wanted[OPTIONS]):
            # Unrelated users may be offered the same picture, so all options share a journal.
            yield (options := self._perceiving(wanted[OPTIONS], OPTIONS, None))
        if any(self._memories.values()) or ORACLE_PERCEIVED in self._memories:
            yield (history := self._perceiving(wanted[HISTORY], family[0].id, options))
        for name, jobs in answering.items():
            perceives = self._memories[name] or name == ORACLE_PERCEIVED
            yield self._answering(jobs, None if name == ORACLE else history if perceives else options)

    def _fingerprint(self, jobs: Sequence[Answering | Perceiving], roles: Sequence[str], *inputs: object) -> str:
        models = [self._models[role].identity for role in roles]
        return fingerprint(self._code, [job.user.hash for job in jobs], models, self._language, *inputs)

    def _perceiving(self, jobs: Sequence[Perceiving], scope: str, after: Unit | None) -> Unit:
        settings, part = self._settings, jobs[0].part
        media = [medium for job in jobs for medium in job.media]
        roles = roles_for({medium.kind for medium in media if medium.path}, settings)
        inputs = [medium.id for medium in media], settings.caption_tokens, after and after.fingerprint
        return Unit(
            name=f"{part}/{jobs[0].user.id}",
            work=_for_each,
            job=_Each(perceive, tuple(jobs)),
            roles=roles,
            scope=scope,
            fingerprint=self._fingerprint(jobs, roles, *inputs),
            stages={STAGES[part]: len(media)},
            after=after.name if after else None,
        )

    def _answering(self, jobs: Sequence[Answering], after: Unit | None) -> Unit:
        settings, name = self._settings, jobs[0].memory
        kind = self._memories[name]
        roles = ("answer", *(kind.roles if kind else ()))
        reads = [job.asked for job in jobs], after and after.fingerprint, kind and settings.k
        return Unit(
            name=jobs[0].name,
            work=_for_each,
            job=_Each(answer_all, tuple(jobs)),
            roles=roles,
            scope=jobs[0].user.id,
            fingerprint=self._fingerprint(jobs, roles, name, settings.answer_tokens, settings.seed, reads),
            stages={name: sum(len(job.asked) for job in jobs)},
            after=after.name if after else None,
            always=":" in name,  # no hash covers all that a user's class depends on
        )
