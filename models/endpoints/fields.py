"""Adapting a request's fields to what an endpoint accepts, guided by the endpoint's error messages."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cueforge.models.common.openai_blocks import text_block
from cueforge.models.endpoints.billing import LIMIT_FIELDS
from cueforge.models.endpoints.client import Call, Client
from cueforge.models.endpoints.errors import TOO_LARGE, BadRequest, PermanentError
from cueforge.schemas.base import Record

# Each change is identified by the text under which it is counted in `recovered_errors`.
_NEW_LIMIT = "with max_completion_tokens"
_JSON_OBJECT = "with their JSON Schema in the prompt"
_STREAM = "as streams"
_WITHOUT = {name: f"without {name}" for name in ("temperature", "seed", "stop", "response_format")}

_LIMIT = re.compile(r"\bmax_(completion_)?tokens\b")
_UNSUPPORTED = re.compile(
    r"support|instead|\buse\b|deprecated|unknown|unrecogni|not (allowed|permitted)", re.IGNORECASE
)
_FORMAT = re.compile(r"response[_ ]format|json[_ ]schema|json[_ ]object|structured output", re.IGNORECASE)
_ONLY_STREAMS = re.compile(r"only supports? stream|non-stream", re.IGNORECASE)


def _with_schema_in_prompt(fields: dict[str, Any]) -> dict[str, Any]:
    schema = fields["response_format"]["json_schema"]["schema"]
    text = f"\n\nReply only with JSON that follows this JSON Schema:\n{json.dumps(schema, ensure_ascii=False)}"
    *earlier, last = fields["messages"]
    content = last["content"] + (text if isinstance(last["content"], str) else [text_block(text)])
    response_format = {"type": "json_object"} if schema.get("type", "object") == "object" else None
    return fields | {"messages": [*earlier, last | {"content": content}], "response_format": response_format}


class FieldAdapter:
    """A sender that adapts each call's fields to the endpoint.

    The user's fields take priority and are never removed.
    """

    def __init__(
        self, client: Client, user_fields: Mapping[str, Any], limit: str, recovered_errors: Counter[str]
    ) -> None:
        """`limit` is the endpoint's name for max_tokens, as far as it is known."""
        self._client = client
        self._user_fields = dict(user_fields)
        self._limit = limit
        self._recovered_errors = recovered_errors
        self._learned: set[str] = set()
        self._takes_max_tokens = False

    async def send(self, call: Call) -> Record:
        """Return the call's reply. If the endpoint rejects a field, change it and send the call again."""
        possible = self._possible_changes(call.fields)
        changes = self._learned & possible
        while True:
            try:
                reply = await self._client.send(replace(call, fields=self._adapted_fields(call, changes)))
            except BadRequest as error:
                if (change := _suggested_change(error.details, possible - changes)) is None:
                    raise
                changes |= {change} | (self._learned & possible)
                continue
            except PermanentError:
                self._accepted(changes, possible)
                raise
            self._accepted(changes, possible)
            return reply

    def _accepted(self, changes: set[str], possible: set[str]) -> None:
        """Remember changes that worked. Only those are kept, since an error may mention a field for another reason."""
        self._learned |= changes
        self._takes_max_tokens |= _NEW_LIMIT in possible - changes
        self._recovered_errors.update(f"calls sent {change}" for change in changes)

    def _possible_changes(self, fields: dict[str, Any]) -> set[str]:
        """Return the changes that would alter this call."""
        removable = {name for name, value in fields.items() if value is not None and name not in self._user_fields}
        possible = {change for name, change in _WITHOUT.items() if name in removable}
        if "max_tokens" not in fields:  # not a chat call; only a chat call can drop its response_format
            return possible - {_WITHOUT["response_format"]}
        if "response_format" in removable:
            possible.add(_JSON_OBJECT)
        if "stream" not in self._user_fields:
            possible.add(_STREAM)
        if self._limit == "max_tokens" and not self._takes_max_tokens:
            possible.add(_NEW_LIMIT)
        return possible

    def _adapted_fields(self, call: Call, changes: set[str]) -> dict[str, Any]:
        fields, user_fields = call.fields, self._user_fields
        if call.is_probe:
            user_fields = user_fields | {name: fields["max_tokens"] for name in LIMIT_FIELDS if user_fields.get(name)}
        if _JSON_OBJECT in changes:
            fields = _with_schema_in_prompt(fields)
        fields = fields | {name: None for name, change in _WITHOUT.items() if change in changes}
        if _STREAM in changes or self._user_fields.get("stream"):
            fields |= {"stream": True, "stream_options": {"include_usage": True}}
        limit = "max_completion_tokens" if _NEW_LIMIT in changes else self._limit
        return {(limit if name == "max_tokens" else name): value for name, value in (fields | user_fields).items()}


def _suggested_change(details: str, untried: set[str]) -> str | None:
    """Return the untried change that an error message mentions first, or None."""
    if TOO_LARGE.search(details):
        return None
    found = {change: re.search(rf"(?i)\b{name}(_sequences)?\b", details) for name, change in _WITHOUT.items()}
    found[_WITHOUT["response_format"]] = None if _JSON_OBJECT in untried else _FORMAT.search(details)
    found[_JSON_OBJECT] = _FORMAT.search(details)
    found[_STREAM] = _ONLY_STREAMS.search(details)
    found[_NEW_LIMIT] = _LIMIT.search(details) if _UNSUPPORTED.search(details) else None
    positions = {change: match.start() for change, match in found.items() if match and change in untried}
    return min(positions, key=positions.__getitem__, default=None)
