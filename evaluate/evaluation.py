"""`evaluate`: check everything, perceive and answer on the cluster, then score."""

import uuid
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Outcome, Unit, code_revision
from cueforge.configs.loading import Source, load_config
from cueforge.configs.model import Config, Roles
from cueforge.evaluate import perception
from cueforge.evaluate.answering import Answering, answer_all
from cueforge.evaluate.memories import ORACLE, memory_class
from cueforge.evaluate.oracle import untrue_media
from cueforge.evaluate.runs import ANSWERS, REPORT, RESULT, parse_answers, write_report
from cueforge.evaluate.scoring import score
from cueforge.models.registry import prepare
from cueforge.schemas.base import FORMAT_VERSION, fingerprint, release
from cueforge.schemas.documents import InvalidData, suggest
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.history import Modality
from cueforge.schemas.result import Answer, Result
from cueforge.schemas.split import USER_FILES, Split, UserFiles, load_split
from cueforge.schemas.store import Location, Store
from cueforge.schemas.validation import validate

_RELIABLE_USERS = 10


def evaluate(split: Location | Split, out: Location, config: Source = None, *, address: str | None = None) -> Result:
    """Evaluate memories on a split, into `out`, or go on with the run that is there.

    `config` is a preset's name, a YAML file or a mapping. `address` joins a Ray cluster.
    Failed calls raise nothing: they mark their rows as incomplete, and the next call tries them again.
    """
    settings = load_config(config)
    check_output(Store(out), "run")
    opened = open_split(split.url if isinstance(split, Split) else split)
    kinds = {medium.kind for user in opened.users for medium in user.media() if medium.path}
    evaluation = Evaluation(settings, kinds)
    with Runtime(settings.cluster, address, [evaluation.models]) as runtime:
        return evaluation.run(runtime, opened, Store(out))


def open_split(path: Location) -> Split:
    """A split that is valid, and whose every question can be put to the answerer as it is."""
    if errors := validate(path).errors:
        raise InvalidData(errors)
    split = load_split(path)
    for user in split.users:
        for index, question in enumerate(user.questions()):
            if not question.options or question.media or any(option.image for option in question.options):
                raise UsageError(
                    f"{USER_FILES['question'].format(user.id)} at /{index}: only questions with text options "
                    "and no image can be evaluated. Take the others out of this split."
                )
    if not any(entry.counts.questions for entry in split.manifest.users):
        raise CueforgeError(f"{split.url} has no questions. Give a split that has some.")
    return split


class Evaluation:
    """Making one does every check that needs no cluster. `kinds` are those of the media to be perceived."""

    def __init__(self, config: Config, kinds: set[Modality]) -> None:
        self._config = config
        try:
            self._memories = {name: memory_class(name) for name in config.evaluate.memories}
        except UsageError as error:
            raise UsageError(f"evaluate.memories: {error}") from error
        roles = {"answer"}
        for name, kind in self._memories.items():
            if kind is not None:
                for role in set(kind.roles) - Roles.model_fields.keys():
                    raise UsageError(f"{name} lists the unknown role {role!r}; {suggest(role, Roles.model_fields)}")
                roles |= {*kind.roles, *perception.roles_for(kinds, config.evaluate)}
        self.models = prepare(config.models, sorted(roles))
        self._code = code_revision("cueforge.evaluate", "cueforge.models")

    def run(self, runtime: Runtime, split: Split, store: Store) -> Result:
        with claim(store, "run"):
            units = [unit for user in split.users for unit in self._units(user, split.manifest.language, store)]
            outcomes = runtime.run(units, self.models, store, seal=(RESULT, REPORT, ANSWERS))
            parts = []
            for unit in units:
                if isinstance(job := unit.job, Answering):
                    outcome = outcomes[unit.name]
                    parts.append(store.read(job.file) if outcome.files else job.all_failed(str(outcome.error)))
            lines = b"".join(parts)
            answers = parse_answers(lines, ANSWERS)
            result = self._result(split, answers, outcomes)
            store.write(ANSWERS, lines)
            write_report(store, result, answers)
        for error, count in Counter(answer.error for answer in answers if answer.error).most_common(3):
            runtime.log(f"{count} answers failed: {error}")
        return result

    def _fingerprint(self, user: UserFiles, roles: Sequence[str], *inputs: object) -> str:
        return fingerprint(self._code, user.hash, [self.models[role].identity for role in roles], *inputs)

    def _units(self, user: UserFiles, language: str, store: Store) -> Iterator[Unit]:
        settings = self._config.evaluate
        scope, media, asked = user.twin_of or user.id, user.media(), len(user.questions())
        perceiving = None
        if any(self._memories.values()):
            roles = perception.roles_for({medium.kind for medium in media if medium.path}, settings)
            yield (
                perceiving := Unit(
                    name=f"percepts/{user.id}",
                    work=perception.perceive,
                    job=perception.Perceiving(user, settings, language),
                    roles=roles,
                    scope=scope,
                    fingerprint=self._fingerprint(user, roles, settings.audio, settings.caption_tokens, language),
                    stages={perception.STAGE: len(media)},
                )
            )
        for name, kind in self._memories.items():
            job = Answering(user, name, settings, store)
            roles = ("answer", *(kind.roles if kind else ()))
            # No hash covers all that a user's class depends on, so it always runs, from the journal where it can.
            source = uuid.uuid4().hex if ":" in name else ""
            reads = [perceiving.fingerprint, settings.k, source] if kind and perceiving else []
            yield Unit(
                name=job.name,
                work=answer_all,
                job=job,
                roles=roles,
                scope=scope,
                fingerprint=self._fingerprint(user, roles, name, settings.answer_tokens, settings.seed, reads),
                stages={name: asked},
                after=perceiving.name if kind and perceiving else None,
            )

    def _result(self, split: Split, answers: Sequence[Answer], outcomes: Mapping[str, Outcome]) -> Result:
        settings = self._config.evaluate
        rows = tuple(
            score(
                name,
                [one for one in answers if one.memory == name],
                settings.k if kind and kind.ranked else None,
            )
            for name, kind in self._memories.items()
        )
        expected = Counter(one.expected for one in answers if one.memory == rows[0].memory)
        return Result(
            kind="run",
            format_version=FORMAT_VERSION,
            source=release(),
            split_hash=split.hash,
            users=len(split.users),
            settings=settings.model_dump(mode="json"),
            models={role: model.prepared.card for role, model in self.models.items()},
            expected_letters=dict(sorted(expected.items())),
            notes=tuple(dict.fromkeys(self._notes(split, answers, outcomes))),
            rows=rows,
        )

    def _notes(self, split: Split, answers: Sequence[Answer], outcomes: Mapping[str, Outcome]) -> Iterator[str]:
        """What a reader of the numbers must know."""
        independent = sum(not user.twin_of for user in split.users)
        if independent < _RELIABLE_USERS:
            yield f"With fewer than {_RELIABLE_USERS} independent users ({independent}), intervals are unreliable."
        cards = {role: model.prepared.card for role, model in self.models.items()}
        if cards["answer"].precision == "int8":
            yield "The answerer ran with 8-bit weights and activations."
        made_by = [card for role, card in split.manifest.models.items() if role in ("draw", "sound")]
        yield from (card.note for role, card in cards.items() if card.note and role != "transcribe")
        yield from (card.note for card in made_by if card.note)
        if dropped := sum(split.manifest.dropped_questions.values()):
            yield f"{dropped} planned questions were dropped when the split was made; its manifest says why."
        perceived: Counter[str] = Counter()
        for name, outcome in outcomes.items():
            if name.startswith("percepts/") and outcome.summary:
                perceived.update(cast(dict[str, int], outcome.summary))
        for count, text in (
            (perceived["cut"], "captions or transcripts ended at their token limit."),
            (perceived["empty"], "media were perceived as nothing at all."),
            (perceived["absent"], "media have no file, so their source's captions were used."),
            (sum(answer.cut for answer in answers), "replies ended at evaluate.answer_tokens."),
            (
                sum(map(untrue_media, split.users)) if ORACLE in self._memories else 0,
                "media have no true description, so the oracle is approximate.",
            ),
        ):
            if count:
                yield f"{count} {text}"
        k, ranked = self._config.evaluate.k, any(kind and kind.ranked for kind in self._memories.values())
        if ranked and (covered := sum(user.counts.rounds <= k for user in split.manifest.users)):
            yield f"k = {k} covers the whole history of {covered} users, so their search cannot miss."
