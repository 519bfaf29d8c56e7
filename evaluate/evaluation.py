"""`evaluate`: check everything, perceive and answer on the cluster, then score."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Outcome
from cueforge.configs.loading import Source, load_config
from cueforge.configs.model import Config, Evaluate, Roles
from cueforge.evaluate import perception
from cueforge.evaluate.answering import Answering
from cueforge.evaluate.memories import ORACLE, ORACLE_PERCEIVED, WORDS_ONLY, memory_class
from cueforge.evaluate.oracle import untrue_media
from cueforge.evaluate.runs import ANSWERS, REPORT, RESULT, parse_answers, write_report
from cueforge.evaluate.scoring import score
from cueforge.evaluate.work import Chosen, Planner, families
from cueforge.models.registry import prepare
from cueforge.schemas.base import FORMAT_VERSION, release
from cueforge.schemas.documents import InvalidData, suggest
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.history import Modality
from cueforge.schemas.result import Answer, Result
from cueforge.schemas.split import USER_FILES, Split, load_split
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
    evaluation = Evaluation(settings, *to_perceive(opened))
    with Runtime(settings.cluster, address, [evaluation.models]) as runtime:
        return evaluation.run(runtime, opened, Store(out))


def open_split(path: Location) -> Split:
    """A split that is valid, and whose every question can be put to the answerer."""
    if errors := validate(path).errors:
        raise InvalidData(errors)
    split = load_split(path)
    check_askable(split)
    return split


def check_askable(split: Split) -> None:
    for user in split.users:
        for index, question in enumerate(user.questions()):
            if not question.options or question.media:
                raise UsageError(
                    f"{USER_FILES['question'].format(user.id)} at /{index}: only questions with options, and with "
                    "no medium besides them, can be evaluated. Take the others out of this split."
                )
    if not any(entry.counts.questions for entry in split.manifest.users):
        raise CueforgeError(f"{split.url} has no questions. Give a split that has some.")


def to_perceive(split: Split) -> tuple[set[Modality], bool]:
    """The kinds of the histories' media files, and whether any option is a picture in a file."""
    kinds: set[Modality] = set()
    pictured = False
    for user in split.users:
        files = {medium.id: medium.kind for medium in user.media() if medium.path}
        pictures = perception.pictures_of(user.questions())
        pictured |= bool(pictures & files.keys())
        kinds |= {files[medium] for medium in perception.sent_in(user.sessions()) & files.keys()}
    return kinds, pictured


def roles_needed(settings: Evaluate, kinds: set[Modality], pictured: bool) -> list[str]:
    roles = {"answer"}
    for name in settings.memories:
        try:
            kind = memory_class(name)
        except UsageError as error:
            raise UsageError(f"evaluate.memories: {error}") from error
        for role in set(kind.roles if kind else ()) - Roles.model_fields.keys():
            raise UsageError(f"{name} lists the unknown role {role!r}; {suggest(role, Roles.model_fields)}")
        roles.update(kind.roles if kind else ())
        if kind or name == ORACLE_PERCEIVED:
            roles.update(perception.roles_for(kinds, settings))
        if pictured and name != ORACLE:
            roles.add("see")
    return sorted(roles)


class Evaluation:
    """Making one does every check that needs no cluster. `kinds` and `pictured` are as from `to_perceive`."""

    def __init__(self, config: Config, kinds: set[Modality], pictured: bool) -> None:
        self._config = config
        self.models = prepare(config.models, roles_needed(config.evaluate, kinds, pictured))
        self._memories = {name: memory_class(name) for name in config.evaluate.memories}

    def run(self, runtime: Runtime, split: Split, store: Store) -> Result:
        with claim(store, "run"):
            lines, outcomes = self.answer(runtime, split, store)
            answers = parse_answers(lines, ANSWERS)
            result = self._result(split, answers, outcomes)
            store.write(ANSWERS, lines)
            write_report(store, result, answers)
        for error, count in Counter(answer.error for answer in answers if answer.error).most_common(3):
            runtime.log(f"{count} answers failed: {error}")
        return result

    def answer(
        self, runtime: Runtime, split: Split, store: Store, chosen: Chosen | None = None
    ) -> tuple[bytes, dict[str, Outcome]]:
        """The lines of answers.jsonl, and each unit's outcome. The caller has claimed the store."""
        planner = Planner(self._config.evaluate, self.models, split.manifest.language, store, chosen or {})
        units = [unit for family in families(split) for unit in planner.units(family)]
        outcomes = runtime.run(units, self.models, store, seal=(RESULT, REPORT, ANSWERS))
        parts = []
        for unit in units:
            outcome = outcomes[unit.name]
            for job in unit.job.jobs:
                if isinstance(job, Answering):
                    parts.append(store.read(job.file) if outcome.files else job.all_failed(str(outcome.error)))
        return b"".join(parts), outcomes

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
            notes=tuple(dict.fromkeys(self.notes(split, answers, outcomes))),
            rows=rows,
        )

    def notes(self, split: Split, answers: Sequence[Answer], outcomes: Mapping[str, Outcome]) -> Iterator[str]:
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
            if name.partition("/")[0] in perception.STAGES and outcome.summary:
                perceived.update(cast(dict[str, int], outcome.summary))
        for count, text in (
            (perceived["cut"], "captions or transcripts ended at their token limit."),
            (perceived["empty"], "media were perceived as nothing at all."),
            (perceived["absent"], "media have no file, so their source's captions were used."),
            (sum(answer.cut for answer in answers), "replies ended at evaluate.answer_tokens."),
            (
                sum(map(untrue_media, split.users)) if self._memories.keys() & {ORACLE, WORDS_ONLY} else 0,
                "media have no true description, so the oracle is approximate.",
            ),
        ):
            if count:
                yield f"{count} {text}"
        k, ranked = self._config.evaluate.k, any(kind and kind.ranked for kind in self._memories.values())
        if ranked and (covered := sum(user.counts.rounds <= k for user in split.manifest.users)):
            yield f"k = {k} covers the whole history of {covered} users, so their search cannot miss."
