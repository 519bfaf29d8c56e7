"""The job for one user and one memory: its inputs, and the answer lines that it writes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.answering.asking import turned
from cueforge.evaluate.answering.builder import Keyed, refusal_of
from cueforge.evaluate.answering.history import pictures_of, sent_in
from cueforge.evaluate.common.prompt import wording
from cueforge.evaluate.memories import NO_CONTEXT, ORACLE, WORDS_ONLY
from cueforge.evaluate.perception.oracle import evidence_of, true_percepts, true_speech
from cueforge.evaluate.perception.percepts import PERCEPTS, Percept, Perception
from cueforge.evaluate.planning.grid import removed
from cueforge.evaluate.plugins.lookup import Plugin
from cueforge.evaluate.scoring.rules import RULES
from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import dump
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Scoring
from cueforge.schemas.records.history import Modality, Question
from cueforge.schemas.records.result import Setting
from cueforge.schemas.split import WORK, UserFiles


def work_key(setting: Setting) -> str:
    """Return a key that is equal for settings that share one build of a memory."""
    return fingerprint(setting.memory, setting.captions, setting.audio, setting.index, setting.without)[:12]


class Place(NamedTuple):
    """The setting, question and repeat that identify one line of answers.jsonl."""

    setting: Setting
    question: str
    repeat: int


@dataclass(frozen=True)
class Answering:
    """The job that answers one user's questions from one memory or baseline."""

    user: UserFiles
    settings: tuple[Setting, ...]
    """Settings that differ only in `evidence`, and so share the memory and its recalls."""
    plugin: Plugin | None
    """The memory's plugin, or None for a baseline."""
    asked: frozenset[str]
    """The ids of the questions to ask."""
    config: Evaluate
    language: str
    scoring: Scoring
    judged: bool
    """Whether the `judge` role scores the free-text replies."""
    senses: frozenset[Modality]
    """The modalities that the answerer supports."""
    encodes: frozenset[Modality]
    as_words: frozenset[Modality]
    """The modalities that the encoder gets as text, because it does not know this split's sounds."""
    tokens: Callable[[str], int]
    run: Store

    @property
    def memory(self) -> str:
        return self.settings[0].memory

    @property
    def free_instruction(self) -> str:
        refusal = refusal_of(self.scoring, self.language)
        return wording(self.language).free_instruction.format(RULES[self.scoring].dates, refusal)

    @property
    def name(self) -> str:
        return f"answers/{self.user.id}-{work_key(self.settings[0])}"

    @property
    def file(self) -> str:
        return f"{WORK}/{self.name}.jsonl"

    def opaque_id(self) -> str:
        """Return the user id that a memory sees: a hash of the user's public data and of the perception levels.

        Settings that get different text get different ids, so that a store outside the process does not mix them.
        """
        user, one = self.user, self.settings[0]
        return fingerprint(user.id, user.name, user.sessions(), user.media(), one.captions, one.audio, one.without)[:32]

    def senses_of(self, setting: Setting) -> frozenset[Modality] | None:
        """Return the modalities that the answerer gets as files, or None if the setting's evidence is text."""
        return self.senses if setting.evidence == "media" else None

    def gone(self) -> set[str]:
        """Return the ids of the media that the setting removes from the history."""
        if not (kinds := removed(self.settings[0])):
            return set()
        return {one.id for one in self.user.media() if one.kind in kinds} & sent_in(self.user.sessions())

    def questions(self) -> list[Question]:
        return [question for question in self.user.questions() if question.id in self.asked]

    def places(self, question: str) -> list[Place]:
        repeats = 1 if self.config.retrieval_only else self.config.repeats
        return [Place(setting, question, repeat) for setting in self.settings for repeat in range(repeats)]

    def evidence(self) -> dict[str, set[str]]:
        """Return the ids of each question's evidence rounds for an oracle, and an empty dict for anything else."""
        if self.plugin or self.memory in (NO_CONTEXT, WORDS_ONLY):
            return {}
        every = evidence_of(self.user, self.config.oracle == "sessions")
        return {question: every[question] for question in self.asked}

    def needs(self) -> Iterator[tuple[Perception, set[str]]]:
        """Yield each perception that the job needs, with the ids of the media that it must convert to text."""
        captions, audio = self.settings[0].captions, self.settings[0].audio
        only_shown = not self.plugin and all(setting.evidence == "media" for setting in self.settings)
        sent = {one.id for one in self.user.media() if one.path and one.kind in self.senses} if only_shown else set()
        if captions:
            yield Perception(captions), pictures_of(self.questions()) - sent
        if captions and audio:
            rounds = None if self.plugin else set().union(*self.evidence().values())
            yield Perception(captions, audio), sent_in(self.user.sessions(), rounds) - sent - self.gone()

    def percepts(self) -> dict[str, Percept]:
        if self.memory == ORACLE:
            gone = self.gone() - pictures_of(self.questions())
            return {medium: true for medium, true in true_percepts(self.user).items() if medium not in gone}
        percepts = true_speech(self.user) if self.memory == WORDS_ONLY else {}
        for how, media in self.needs():
            stored = PERCEPTS.validate_json(self.run.read(how.draft(self.user))) if media else {}
            percepts |= {medium: stored[medium] for medium in sorted(media)}
        return percepts

    def lines(self, outcome: Callable[[Place], dict[str, Any]]) -> bytes:
        """Return the job's lines of answers.jsonl: each question's outcome, joined with its ground truth."""
        keyed = Keyed(self.user, self.scoring, self.language)
        answers = (
            keyed.answer(question, place.setting, place.repeat, turned(question, place.repeat)[1], outcome(place))
            for question in self.questions()
            for place in self.places(question.id)
        )
        return b"".join(dump("answer", answer, self.file, indent=None) for answer in answers)

    def all_failed(self, error: str) -> bytes:
        return self.lines(lambda _: {"status": "error", "error": error})
