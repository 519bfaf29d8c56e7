"""What a memory gets when a model declines one of its calls. Only that step is lost, and it is counted."""

from collections import Counter
from dataclasses import fields
from functools import partial
from typing import Any

from cueforge.models.protocols import ChatReply, ChatRequest, EncodeRequest, Models, Rejected, RerankRequest

_STAND_IN = "(no text)"


class Declined:
    """`models` are the given ones, with a stand-in for each reply that is declined.

    A chat gets an empty reply. A vector or a rank is that of the text without its medium, or of a neutral text.
    """

    def __init__(self, models: Models, events: Counter[str]) -> None:
        self._given = models
        self._events = events
        self.models = Models(**{role.name: partial(self._call, role.name) for role in fields(Models)})
        self.count = 0
        self.writing = True
        """Once this is False, a declined vector is that of a query. It fails its question, which has no other."""

    async def _call(self, role: str, request: Any) -> Any:
        model = getattr(self._given, role)
        try:
            return await model(request)
        except Rejected:
            if not self.writing and not isinstance(request, ChatRequest | RerankRequest):
                raise
        self.count += 1
        self._events[f"calls that models.{role} declined"] += 1
        if isinstance(request, ChatRequest):
            return ChatReply(text="")
        if isinstance(request, EncodeRequest) and (request.image or request.audio):
            return await self._call(role, EncodeRequest(text=request.text or _STAND_IN))
        return await model(request.model_copy(update={"text": _STAND_IN}))
