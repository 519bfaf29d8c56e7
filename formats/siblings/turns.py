"""Grouping of turns into rounds. A round is a user's turn with the replies that follow it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Annotated, Literal, TypeVar

from pydantic import PlainValidator

from cueforge.formats.common.fields import Part, TextOrNumber, label
from cueforge.formats.common.reading import Position
from cueforge.formats.siblings.builder import UserBuilder
from cueforge.schemas.records.history import Message, Round

Role = Literal["user", "assistant"]
_ROLES: dict[str, Role] = {"user": "user", "human": "user"}
_ROLES |= dict.fromkeys(("assistant", "ai assistant", "ai", "gpt"), "assistant")


def _role(written: object) -> Role:
    if role := _ROLES.get(label(str(written)).replace("_", " ")):
        return role
    raise ValueError(f"{written!r} is not a role; use 'user' or 'assistant'")


class Turn(Part):
    role: Annotated[Role, PlainValidator(_role)]
    content: TextOrNumber = ""


AnyTurn = TypeVar("AnyTurn", bound=Turn)


def rounds_of(
    builder: UserBuilder,
    at: Position,
    session: str,
    turns: Sequence[AnyTurn],
    messages: Callable[[Position, AnyTurn, str], list[Message]],
) -> Iterator[tuple[Round, list[AnyTurn]]]:
    """Yield each non-empty round with its turns.

    `messages` converts one turn to messages, given its location, the turn and a prefix for its images' ids.
    """
    starts = [index for index, turn in enumerate(turns) if turn.role == "user" or not index]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(turns)], strict=False), 1):
        name, own = f"{session}:{number}", list(turns[start:end])
        by_turn = [messages(at / (start + n), turn, f"{name}:{n + 1}") for n, turn in enumerate(own)]
        other_fields = [turn.without("role", "content", "images", "has_answer") for turn in own]
        if any(other_fields):
            builder.keep("rounds", name, other_fields)
        if round_ := builder.round(at / start, name, list(chain.from_iterable(by_turn))):
            for index, converted in enumerate(by_turn, start):
                if not any(message.text or message.media for message in converted):
                    (at / index).warn_grouped("is an empty turn, so it is left out of its round")
            yield round_, own
