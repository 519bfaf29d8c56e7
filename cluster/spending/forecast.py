"""The parts of a dry run that generating and evaluating share: a request's expected usage, and the table."""

from collections.abc import Iterable, Sequence

from cueforge.configs.model import ModelSpec
from cueforge.models.billing.usage import usage_of
from cueforge.models.endpoints import verifier
from cueforge.models.endpoints.billing import prompt_in
from cueforge.models.protocols import HearRequest, SpotRequest
from cueforge.schemas.base import Record
from cueforge.schemas.records.spending import Spent, Usage
from cueforge.schemas.spending import text_table

_VERDICT_TOKENS = {SpotRequest: 6, HearRequest: 3}  # "option 2, part 1" and "option 2"
_ASSUMED = "Tokens are estimated. The forecast starts from nothing, and assumes no retries, thinking or cached prompts."


def expected_usage(spec: ModelSpec, request: Record, reply: Record | None) -> Usage:
    """Return the usage of a request that gets about this reply."""
    if spec.backend != "openai" or not isinstance(request, SpotRequest | HearRequest):
        return usage_of(request, reply).model_copy(update={"estimated": 0})
    call = verifier.spot(request) if isinstance(request, SpotRequest) else verifier.hear(request, clips="base64")
    usage = Usage(calls=1, input_tokens=prompt_in(call.fields).tokens(), output_tokens=_VERDICT_TOKENS[type(request)])
    return usage * 2 if isinstance(request, SpotRequest) and request.before else usage


def forecast_lines(entries: Sequence[Spent], notes: Iterable[str] = ()) -> list[str]:
    """Return the table of a forecast, with what it assumes."""
    if not entries:
        return ["Forecast: no model is called."]
    unpriced = any(entry.cost is None and entry.usage.calls for entry in entries)
    advice = ["To see a model's cost, set models.ROLE.price: its prices, or 0 if it is free."] if unpriced else []
    return ["Forecast:", text_table(entries), _ASSUMED, *notes, *advice]
