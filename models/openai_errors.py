"""The ways in which an endpoint refuses one request. Services share no codes, so their messages are read."""

import json
import re
from typing import Any

from cueforge.models.protocols import EmptyReply, Hopeless, ModelError, Rejected

# These count with HTTP 500 too, where a looser word may only say that the filter itself is down.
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


class LastingError(ModelError):
    """A reply that asking again would not mend."""


class BadRequest(LastingError):
    """The endpoint does not take the request in this form or at this size. It may take a changed one."""

    def __init__(self, cause: str, said: str = "") -> None:
        super().__init__(cause)
        self.said = said
        """The whole body of its reply."""


class ThinkingCut(LastingError):
    """A model's thinking left no room for its reply, or met a stop string."""


class StoppedAtOnce(LastingError, EmptyReply):
    """The reply began with a stop string."""


def raise_if_failed(body: dict[str, Any]) -> None:
    """Raise the error that a body reports although its status says success."""
    blocked = (body.get("promptFeedback") or {}).get("blockReason")  # Gemini's form
    if fault := blocked or body.get("error"):
        said = json.dumps(fault, ensure_ascii=False)
        if blocked or _FILTERED.search(said):
            raise Rejected(f"a content filter refused the request ({said[:300]})")
        raise ModelError(f"its reply ended with an error ({said[:300]})")


def request_fault(status: int, said: str, cause: str) -> ModelError | None:
    """Return the error that a failed response's body, `said`, shows. Most concern only their own request."""
    if status == 403 and _ACCOUNT_CLOSED.search(said):
        return Hopeless(f"{cause}. The service has closed this account or key.")
    if (status in (400, 403, 422, 451) and _FILTERED.search(said)) or (status == 500 and _FILTER_VERDICT.search(said)):
        return Rejected(f"a content filter refused the request ({cause})")
    if status == 400 and _NEEDS_MORE_TOKENS.search(said):
        return ThinkingCut(cause)
    too_large = (status == 429 and _LARGER_THAN_QUOTA.search(said)) or (status == 500 and TOO_LARGE.search(said))
    return BadRequest(cause, said) if too_large or status in (400, 413, 422) else None
