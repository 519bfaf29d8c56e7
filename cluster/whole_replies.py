"""Getting a chat reply that is not truncated, and deciding which replies the journal may keep."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar

from cueforge.models.protocols import Chat, ChatReply, ChatRequest, ModelError

WORTH_KEEPING: ContextVar[Callable[[ChatReply], bool]] = ContextVar("keeping", default=lambda reply: bool(reply.text))
"""A chat reply that fails this test is not journalled and not replayed, so the next run asks again."""
_LIMITS = 1024, 8192


async def whole_reply(
    model: Chat, request: ChatRequest, usable: Callable[[str], object] = bool, limits: Sequence[int] = _LIMITS
) -> ChatReply:
    """Call the model, and retry with the next larger token limit in `limits` while the reply is truncated.

    Return the last reply. If it is still truncated, or its text is not `usable`, the next run asks for it again.
    """

    def larger_limit(reply: ChatReply) -> int | None:
        used = max(request.max_tokens, reply.output_tokens or 0)
        return next((limit for limit in limits if limit >= 2 * used), None)

    token = WORTH_KEEPING.set(lambda reply: bool(larger_limit(reply) if reply.cut else usable(reply.text)))
    try:
        reply = await model(request)
        while reply.cut and (limit := larger_limit(reply)):
            request = request.model_copy(update={"max_tokens": limit})
            try:
                reply = await model(request)
            except ModelError as error:
                raise type(error)(f"a reply was cut, and asking again for {limit} tokens failed: {error}") from error
        return reply
    finally:
        WORTH_KEEPING.reset(token)
