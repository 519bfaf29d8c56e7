"""Grouping of turns into rounds. A round is a user's turn with the replies that follow it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import PlainValidator

from cueforge.formats.common.fields import Part, Spelled, label
from cueforge.formats.common.reading import Place
from cueforge.formats.siblings.builder import Draft
from cueforge.schemas.records.history import Message, Round

Role = Literal["user", "assistant"]
_ROLES: dict[str, Role] = {"user": "user", "human": "user"}
_ROLES |= dict.fromkeys(("assistant", "ai assistant", "ai", "gpt"), "assistant")


def _role(written: object) -> Role:
    if role := _ROLES.get(label(str(written)).replace("_", " ")):
        return role
    raise ValueError(f"{written!r} is no role; use 'user' or 'assistant'")


class Turn(Part):
    role: Annotated[Role, PlainValidator(_role)]
    content: Spelled = ""


AnyTurn = TypeVar("AnyTurn", bound=Turn)


def rounds_of(
    draft: Draft,
    at: Place,
    session: str,
    turns: Sequence[AnyTurn],
    messages: Callable[[Place, AnyTurn, str], list[Message]],
) -> Iterator[tuple[Round, list[AnyTurn]]]:
    """Yield each non-empty round with its turns.

    `messages` converts one turn to messages, given its location, the turn and a prefix for its images' ids.
    """
    starts = [index for index, turn in enumerate(turns) if turn.role == "user" or not index]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(turns)], strict=False), 1):
        name, own = f"{session}:{number}", list(turns[start:end])
        said = [messages(at / (start + n), turn, f"{name}:{n + 1}") for n, turn in enumerate(own)]
        if any(rests := [turn.without("role", "content", "images", "has_answer") for turn in own]):
            draft.keep("rounds", name, rests)
        if round_ := draft.round(at / start, name, [one for several in said for one in several]):
            for index in (
                n for n, several in enumerate(said, start) if not any(one.text or one.media for one in several)
            ):
                (at / index).tally("is an empty turn, so it is left out of its round")
            yield round_, own
