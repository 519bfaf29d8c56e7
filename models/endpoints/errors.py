"""The errors with which an endpoint rejects a request. Services share no error codes, so their messages are parsed."""

import json
import re
from typing import Any

from cueforge.models.protocols import EmptyReply, FatalModelError, ModelError, Rejected

# These patterns also apply to HTTP 500, where a more general word may only mean that the filter itself is down.
_FILTER_VERDICT = re.compile(
    r"data_?inspection_?failed|inappropriate content|new_sensitive|prohibited_content|safety_check_type"
    r"|content_?policy_?violation|violat\w+ (\w+ ){0,2}(guardrail|guideline)|guardrail[_ ]intervened",
    re.IGNORECASE,
)
_FILTERED = re.compile(
    rf"{_FILTER_VERDICT.pattern}|content[_ ]?(filter|policy|management|exists risk)|moderation|ResponsibleAIPolicy"
    r"|safety (system|filter|reason|polic)|usage (polic|guideline)|block_?reason|blocked by (\w+ ){0,2}guardrail"
    r"|(?-i:\b(IMAGE_)?SAFETY\b)|敏感|不安全",
    re.IGNORECASE,
)
_ACCOUNT_CLOSED = re.compile(
    r"\b(access|account|organi[sz]ation|project|key)([_ ](was|is|has been))?([_ ]\w+ly)?"
    r"[_ ](terminated|suspended|deactivated|disabled|banned|revoked)",
    re.IGNORECASE,
)
TOO_LARGE = re.compile(r"too (large|long|big)|context (length|size|window)", re.IGNORECASE)
_LARGER_THAN_QUOTA = re.compile(r"request (is )?too large", re.IGNORECASE)
_NEEDS_MORE_TOKENS = re.compile(r"output limit was reached|higher max_|max completion tokens reached", re.IGNORECASE)


class PermanentError(ModelError):
    """An error that retrying the same request would not fix."""


class BadRequest(PermanentError):
    """A request that the endpoint rejects for its form or size. The endpoint may accept a changed request."""

    def __init__(self, cause: str, details: str = "") -> None:
        super().__init__(cause)
        self.details = details
        """The whole body of the endpoint's response."""


class TruncatedThinking(PermanentError):
    """A reply that is missing because the model's thinking used up the token limit or hit a stop string."""


class EmptyBeforeStop(PermanentError, EmptyReply):
    """A reply that began with a stop string."""


def raise_if_failed(body: dict[str, Any]) -> None:
    """Raise the error that a response body reports despite a successful HTTP status."""
    blocked = (body.get("promptFeedback") or {}).get("blockReason")  # Gemini's form
    if error := blocked or body.get("error"):
        details = json.dumps(error, ensure_ascii=False)
        if blocked or _FILTERED.search(details):
            raise Rejected(f"a content filter rejected the request ({details[:300]})")
        raise ModelError(f"its reply ended with an error ({details[:300]})")


def request_error(status: int, details: str, cause: str) -> ModelError | None:
    """Return the error that a failed response's body, `details`, indicates, or None."""
    if status == 403 and _ACCOUNT_CLOSED.search(details):
        return FatalModelError(f"{cause}. The service has closed this account or key.")
    filter_pattern = _FILTER_VERDICT if status == 500 else _FILTERED
    if status in (400, 403, 422, 451, 500) and filter_pattern.search(details):
        return Rejected(f"a content filter rejected the request ({cause})")
    if status == 400 and _NEEDS_MORE_TOKENS.search(details):
        return TruncatedThinking(cause)
    too_large = (status == 429 and _LARGER_THAN_QUOTA.search(details)) or (status == 500 and TOO_LARGE.search(details))
    return BadRequest(cause, details) if too_large or status in (400, 413, 422) else None
