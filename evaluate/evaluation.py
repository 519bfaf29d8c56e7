"""An evaluation: check the settings, prepare the models, then perceive and answer on the cluster."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from cueforge.cluster.runtime import Runtime
from cueforge.configs.model import Config, Roles
from cueforge.evaluate import notes
from cueforge.evaluate.answering.jobs import AnsweringJob
from cueforge.evaluate.checks import Contents, check_grid, roles_needed
from cueforge.evaluate.levels import knows_the_sounds, levels_for
from cueforge.evaluate.planning.grid import memories_of, plugins_of, settings_of
from cueforge.evaluate.planning.sampling import Asked, families
from cueforge.evaluate.runs.files import ANSWERS, parse_answers
from cueforge.evaluate.scoring.rules import RULES, scoring_of
from cueforge.evaluate.units import UnitPlanner
from cueforge.models.common.tokens import ESTIMATE, Tokenizer
from cueforge.models.encoders.sentence import default_name
from cueforge.models.registry import prepare
from cueforge.schemas.base import fingerprint
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Answer, Cost
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.result import Setting, Setup, Tally
from cueforge.schemas.split import Split


@dataclass
class Answered:
    """The collected output of an evaluation's units."""

    parts: deque[bytes] = field(default_factory=deque)
    """The parts of answers.jsonl."""
    setups: list[Setup] = field(default_factory=list)
    """One setup for each user and setting that did not fail entirely."""
    perceived: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    percepts: list[str] = field(default_factory=list)
    """The names of the percept files that were written. Each is still a draft in the work folder."""

    def take_answers(self) -> list[Answer]:
        """Parse and return the answers. Each part is removed once it is parsed, to free memory."""
        return [answer for _ in range(len(self.parts)) for answer in parse_answers(self.parts.popleft(), ANSWERS)]


class Evaluation:
    """An evaluation's settings and prepared models. The constructor runs every check that needs no cluster."""

    def __init__(self, config: Config, held: Contents) -> None:
        self._given, self._held, roles = config.evaluate, held, config.models
        self.plugins = plugins_of(self._given)
        self.gpus = max((plugin.gpus for plugin in self.plugins.values()), default=0)
        self._choose_levels(hears=True)
        check_grid(self.settings, held)
        if roles.embed.backend == "sentence" and not roles.embed.name:
            roles = roles.model_copy(
                update={"embed": roles.embed.model_copy(update={"name": default_name(held.language)})}
            )
        self.models = prepare(roles, sorted(self._roles(frozenset(("image", "audio")))))
        answerer = self.models.get("answer")
        senses = answerer.prepared.senses if answerer else frozenset()
        if not senses and any(setting.evidence == "media" for setting in self.settings):
            raise UsageError(
                f"models.answer: {roles.answer.name} takes neither images nor clips, so media cannot be its evidence. "
                "Name an answerer that does (for an endpoint, list them in its options.senses), "
                "or leave out oracle-media and set evaluate.evidence to text."
            )
        self.models |= prepare(roles, sorted(self._roles(senses) - self.models.keys()))
        self._hearing_notes: list[str] = []
        self._check_hearing(senses)
        self._choose_judge(roles)
        self._tokenizer = None
        try:
            if self.config.tokenizer:
                self._tokenizer = Tokenizer.checked(self.config.tokenizer)
            elif answerer and answerer.prepared.tokenizer:
                self._tokenizer = Tokenizer.checked(answerer.prepared.card.name, answerer.prepared.card.revision)
        except UsageError as error:
            raise UsageError(f"evaluate.tokenizer: {error}") from error

    def _choose_levels(self, hears: bool) -> None:
        self._levels = levels_for(self._given, self._held, hears)
        self.config = self._levels.config
        self.settings = settings_of(self.config, self.plugins)

    def _roles(self, senses: frozenset[Modality]) -> set[str]:
        return roles_needed(self.config, self.settings, self.plugins, self._held, senses, self._levels.fallbacks)

    def _check_hearing(self, senses: frozenset[Modality]) -> None:
        """Make sure that a model with a closed set of sounds gets no clips that may contain other sounds."""
        hearer, encoder = self.models.get("hear"), self.models.get("encode")
        if hearer and not knows_the_sounds(hearer, self._held):
            self._choose_levels(hears=False)
            del self.models["hear"]
            reason = notes.foreign_sounds("hear", hearer)
            if "hear" in self._roles(senses):
                raise UsageError(
                    f"evaluate.audio: hint and split name background sounds, but {reason}. "
                    f"Set evaluate.audio to asr, or {notes.NAME_A_HEARER}."
                )
            self._hearing_notes.append(
                f"No model names the sounds behind the speech: {reason}. To have them named, {notes.NAME_A_HEARER}."
            )
        self._as_words: frozenset[Modality] = frozenset()
        if encoder and "audio" in self._held.kinds and not knows_the_sounds(encoder, self._held):
            self._as_words = frozenset(["audio"])
            self._hearing_notes.append(f"Clips are indexed as words: {notes.foreign_sounds('encode', encoder)}.")

    def _choose_judge(self, roles: Roles) -> None:
        scoring = None if self.config.retrieval_only else self._held.scoring
        if scoring and roles.judge:
            self.models |= prepare(roles, ["judge"])
        elif scoring and RULES[scoring].judge == "always":
            self.models["judge"] = self.models["answer"]
        self._idle_judge = bool(roles.judge) and not scoring

    def answer(self, runtime: Runtime, split: Split, store: Store, asked: Asked) -> Answered:
        """Run the perception and answering units, and return their output. The caller must have claimed the store."""
        language, catalog = split.manifest.language, fingerprint(split.users[0].catalog())
        scoring = scoring_of(split.manifest.source)
        planner = UnitPlanner(
            self.config,
            self.settings,
            self.plugins,
            self.models,
            self._tokenizer,
            language,
            scoring,
            store,
            catalog,
            self._levels.fallbacks,
            self._as_words,
        )
        units = [unit for family in families(split) for unit in planner.units(family, asked)]
        outcomes = runtime.run(units, self.models, store, split=Store(split.url))
        done = Answered()
        for unit in units:
            outcome = outcomes[unit.name]
            for index, job in enumerate(unit.job.jobs):
                summary = cast(Any, outcome.summary)[index] if outcome.files else ()
                if isinstance(job, AnsweringJob):
                    done.parts.append(store.read(job.file) if outcome.files else job.failed_lines(str(outcome.error)))
                    done.setups += map(Setup.model_validate, summary)
                else:
                    done.perceived[job.how.folder].update(summary)
                    if outcome.files:
                        done.percepts.append(job.how.file(job.user))
        return done

    def totals(self, done: Answered) -> list[Setup]:
        """Return each setting's counts and costs, summed over the users."""
        return [_total(setting, done.setups) for setting in self.settings]

    def general_notes(self, split: Split) -> Iterator[str]:
        return notes.of_models(split, {role: model.prepared.card for role, model in self.models.items()})

    def notes(self, split: Split, asked: Asked, done: Answered, answers: Sequence[Answer]) -> Iterator[str]:
        yield from notes.of_settings(split, self.config, self.settings, asked)
        yield from notes.of_perception(self.settings, self.plugins, self._held, self._levels.own_words)
        yield from self._hearing_notes
        yield from notes.of_percepts(done.perceived)
        yield from notes.of_answers(answers)

    def source_notes(self) -> Iterator[str]:
        if self.config.retrieval_only:
            ranked = {setting.memory for setting in self.settings}
            if left := [name for name in memories_of(self.config) if name not in ranked]:
                yield f"These rank nothing, so a run that only retrieves leaves them out: {', '.join(left)}."
        if self._idle_judge:
            reason = "this run only retrieves" if self.config.retrieval_only else "every question has options"
            yield f"models.judge marked nothing: it marks free-text replies, and {reason}."
        if not self._tokenizer:
            yield f"Tokens read and budgets are estimated, at {ESTIMATE}. Name evaluate.tokenizer to count them."
        yield from (f"{name} is {plugin.source}." for name, plugin in self.plugins.items() if plugin.source)


def _total(setting: Setting, setups: Sequence[Setup]) -> Setup:
    own = [setup for setup in setups if setup.setting == setting.setting]
    kept = [pair for setup in own for pair in setup.cues_kept.items()]
    return Setup(
        **dict(setting),
        indexed=dict(sorted(sum((Counter(setup.indexed) for setup in own), Counter[Any]()).items())),
        cues_kept={
            kind: Tally(
                count=sum(tally.count for other, tally in kept if other == kind),
                of=sum(tally.of for other, tally in kept if other == kind),
            )
            for kind in sorted(dict(kept))
        },
        events=dict(sorted(sum((Counter(setup.events) for setup in own), Counter[str]()).items())),
        perceiving=sum((setup.perceiving for setup in own), Cost()),
        writing=sum((setup.writing for setup in own), Cost()),
    )
