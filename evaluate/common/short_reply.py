"""Getting a short reply from a model that thinks before it answers."""

from collections.abc import Callable

from cueforge.cluster.whole_replies import whole_reply
from cueforge.models.protocols import Chat, ChatReply, ChatRequest, ModelError


async def reply_past_thinking(model: Chat, request: ChatRequest, usable: Callable[[str], object] = bool) -> ChatReply:
    """Return the model's reply, and retry with a larger token limit while thinking uses up the whole limit.

    A reply that is truncated but has some text is returned. A text that is not `usable` is returned too, but is not
    journalled.
    """
    replies: list[ChatReply] = []

    async def ask(request: ChatRequest) -> ChatReply:
        replies.append(reply := await model(request))
        return reply.model_copy(update={"cut": reply.cut and not reply.text})

    if (await whole_reply(ask, request, usable)).cut:
        raise ModelError("a reply reached the largest token limit while the model was still thinking")
    return replies[-1]
