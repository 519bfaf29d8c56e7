"""Having the judge mark free-text predictions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Tick, Unit, code_revision, together
from cueforge.evaluate.answering.errors import describe_error
from cueforge.evaluate.answering.judge import judge
from cueforge.evaluate.common.meter import metered
from cueforge.models.protocols import Models
from cueforge.models.registry import Ready
from cueforge.schemas.base import fingerprint
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Answer, Scoring, Verdict
from cueforge.schemas.records.gold import Key
from cueforge.schemas.split import Split

_STAGE = "verdicts"


class _Case(NamedTuple):
    """The arguments of `judge`, after the model."""

    scoring: Scoring
    question: str
    key: Key
    reply: str
    max_tokens: int


async def _judge_all(cases: Sequence[_Case], models: Models, tick: Tick) -> Output:
    """Return, as the summary, a verdict or an error message for each case."""
    model = metered(models).judge

    async def mark(case: _Case) -> Any:
        try:
            verdict = await judge(model, *case)
        except Exception as error:
            tick(f"{_STAGE} failed")
            return describe_error(error)
        tick(_STAGE)
        return verdict.model_dump(mode="json")

    marks = await together(map(mark, cases))
    return Output({}, marks, next((mark for mark in marks if isinstance(mark, str)), None))


def with_verdicts(
    answers: Sequence[Answer],
    split: Split,
    models: Mapping[str, Ready],
    max_tokens: int,
    runtime: Runtime,
    store: Store,
) -> list[Answer]:
    """Return the answers, each free-text reply with its verdict. A reply that the judge fails on becomes an error."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, answer in enumerate(answers):
        if answer.scoring and answer.choice:
            places[answer.user].append(place)
    units, code = {}, code_revision("evaluate")
    for user in (user for user in split.users if user.id in places):
        texts = {question.id: question.text for question in user.questions()}
        keys = {key.question: key for key in user.gold().keys}
        cases = [
            _Case(answer.scoring, texts[answer.question], keys[answer.question], answer.choice, max_tokens)
            for place in places[user.id]
            if (answer := answers[place]).scoring and answer.choice
        ]
        units[user.id] = Unit(
            name=f"{_STAGE}/{user.id}",
            work=_judge_all,
            job=cases,
            roles=("judge",),
            scope=user.twin_of or user.id,
            fingerprint=fingerprint(code, models["judge"].identity, cases),
            stages={_STAGE: len(cases)},
        )
    outcomes, judged = runtime.run(list(units.values()), models, store), list(answers)
    for user_id, unit in units.items():
        outcome = outcomes[unit.name]
        marks = cast(list[Any], outcome.summary) or [outcome.error] * len(unit.job)
        for place, mark in zip(places[user_id], marks, strict=True):
            failed = isinstance(mark, str)
            update = {"status": "error", "error": mark} if failed else {"verdict": Verdict.model_validate(mark)}
            judged[place] = answers[place].model_copy(update=update)
    return judged
