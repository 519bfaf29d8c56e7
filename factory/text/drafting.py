"""Asking a model for a JSON record until one passes its checks."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from cueforge.cluster.units import report_reply
from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.common.seeds import seed_for
from cueforge.factory.text.author import WritingError
from cueforge.models.protocols import Chat, ChatRequest, EmptyReply, Rejected, Turn
from cueforge.schemas.base import Record

R = TypeVar("R", bound=Record)
T = TypeVar("T")
_MAX_FAULTS_NAMED = 12
_MEND = "Mend these faults, keep the rest as it is, and send the whole JSON again:"


class Fault(NamedTuple):
    reason: str
    """The name under which the manifest counts it."""
    advice: str
    """What the writer is told."""


def read_record(kind: type[R], text: str) -> R | list[Fault]:
    """Return the record in a reply, or what is wrong with it. A code fence or text around it is ignored."""
    try:
        return kind.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError as error:
        return [Fault("malformed", f"/{'/'.join(map(str, one['loc']))}: {one['msg']}") for one in error.errors()]


@dataclass(frozen=True)
class Drafting(Generic[R]):
    """One record to be written. A draft with faults goes back once with them named, and is then written afresh."""

    what: str
    kind: type[R]
    turns: tuple[Turn, ...]
    max_tokens: int
    seed: int

    async def run(
        self, chat: Chat, check: Callable[[R], Awaitable[T | list[Fault]]], calls: int, remade: Counter[str]
    ) -> T:
        """Return what `check` makes of the first draft that has no fault, or raise WritingError."""
        feedback: tuple[Turn, ...] = ()
        for attempt in range(calls):
            text, draft = await self._draft(chat, feedback, attempt)
            checked = draft if isinstance(draft, list) else await check(draft)
            if not isinstance(checked, list):
                report_reply("write", None)
                return checked
            reason, advice = checked[0]
            remade[reason] += 1
            if reason != REJECTED:
                report_reply("write", f"{self.what} failed as {reason}: {advice}")
            feedback = _feedback(text, checked) if text and not feedback else ()
        raise WritingError(self.what, reason, advice)

    async def _draft(self, chat: Chat, feedback: tuple[Turn, ...], attempt: int) -> tuple[str, R | list[Fault]]:
        """Return a reply's text, if it is worth mending, and its record."""
        request = ChatRequest(
            turns=self.turns + feedback,
            max_tokens=self.max_tokens,
            temperature=0.9,
            seed=seed_for(self.seed, attempt),
            json_schema=self.kind.model_json_schema(),
        )
        try:
            reply = await chat(request)
        except Rejected as error:
            return "", [Fault(REJECTED, str(error))]
        except EmptyReply:
            return "", [Fault("too_short", "the reply was empty")]
        if reply.cut:
            return "", [Fault("cut", f"the reply was cut at {self.max_tokens} tokens")]
        return reply.text, read_record(self.kind, reply.text)


def _feedback(text: str, faults: Sequence[Fault]) -> tuple[Turn, ...]:
    named = [f"- {fault.advice}" for fault in dict.fromkeys(faults)][:_MAX_FAULTS_NAMED]
    return Turn(role="assistant", text=text), Turn(role="user", text="\n".join([_MEND, *named]))
