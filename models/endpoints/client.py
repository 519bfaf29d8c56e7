"""The HTTP client for an endpoint, with its retries and error handling."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from cueforge.configs.model import ModelSpec
from cueforge.models.endpoints.access import OPENAI, Dialect, client_options, key, key_advice
from cueforge.models.endpoints.errors import LastingError, request_fault
from cueforge.models.endpoints.responses import served_model
from cueforge.models.endpoints.throttle import Throttle
from cueforge.models.protocols import FatalModelError, ModelError, Rejected, Unavailable
from cueforge.schemas.base import Record

_WORTH_RETRYING = (408, 409, 429)
_GATEWAY_TIMEOUTS = (504, 524)
_HUNG_TIMEOUTS = 1.5  # no response for this many times `timeout` means that retries have timed out too
_HUNG_CALLS = 3
_LONGEST_WAIT = 120
_FORGIVEN = 20
_QUICKLY_READ = 20_000  # bytes. Parsing a smaller reply is faster than passing it to a thread
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OSError)


class _Busy(Unavailable):
    def __init__(self, cause: str, status: int, wait: float | None) -> None:
        super().__init__(cause)
        self.status = status
        self.wait = wait


@dataclass(frozen=True)
class Call:
    """One request to an endpoint, and how to read its reply."""

    path: str
    fields: dict[str, Any]
    read: Callable[[httpx.Response], Record]
    expected: str
    """A description of the expected reply, for the error message about a malformed reply."""
    files: tuple[tuple[str, tuple[str, bytes, str]], ...] = ()
    """Files to upload, each as (field, (file name, bytes, MIME type)). A call with files is sent as a form."""
    is_probe: bool = False
    """Whether the call only tests if the model thinks. If so, its token limit overrides the user's limit."""


def _in_form(value: Any) -> Any:
    if isinstance(value, list):
        return [_in_form(one) for one in value]
    return value if isinstance(value, str) else json.dumps(value)


def _asked_wait(response: httpx.Response) -> float | None:
    """Return the seconds to wait according to the Retry-After header, which holds seconds or a date."""
    asked = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(0, float(asked))
    with suppress(ValueError):
        moment = parsedate_to_datetime(asked)
        return max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())
    return None


@dataclass
class _Silence:
    """The state of the period since an endpoint's last response."""

    heard_at: float = 0
    since: float | None = None
    """The earliest time in this period at which an unanswered request was waiting."""
    lost_calls: int = 0


class Client:
    """A client that sends calls to one endpoint, with throttling and retries."""

    def __init__(self, spec: ModelSpec, troubles: Counter[str], dialect: Dialect = OPENAI) -> None:
        self._spec = spec
        self._troubles = troubles
        self._throttle = Throttle(spec.concurrency)
        self._closed = 0.0, ""
        """The time until which all calls fail at once, and the reason.

        Either the endpoint hangs, or it has asked for a longer wait than `timeout` allows.
        """
        self._silence = _Silence()
        self._options = client_options(spec, dialect)
        # One httpx client per connection, because the work of a client's pool is quadratic in its connections.
        self._idle: list[httpx.AsyncClient] = []

    async def _post(self, call: Call) -> httpx.Response:
        fields = {"model": self._spec.name} | call.fields
        fields = {name: value for name, value in fields.items() if value is not None}
        http = self._idle.pop() if self._idle else httpx.AsyncClient(**self._options, timeout=None)
        try:
            async with asyncio.timeout(self._spec.timeout):  # httpx's own timeout restarts with every byte
                if not call.files:
                    return await http.post(call.path, json=fields)
                form = {name: _in_form(value) for name, value in fields.items()}
                return await http.post(call.path, data=form, files=call.files)
        finally:
            self._idle.append(http)

    def _masked(self, text: str) -> str:
        return text.replace(secret, "***") if (secret := key(self._spec)) else text

    def _hung(self, sent: float) -> FatalModelError | None:
        """Record a request that got no reply. Return a fatal error if the endpoint has not responded for too long."""
        silence, now = self._silence, time.monotonic()
        if sent < silence.heard_at:  # the endpoint answers other requests, so its queue may just be long
            self._throttle.slow_down(sent)
        silence.since = min(silence.since or now, max(sent, silence.heard_at))
        if now - silence.since < _HUNG_TIMEOUTS * self._spec.timeout:
            return None
        cause = (
            f"no reply to any request for {now - silence.since:.0f} seconds. "
            "Restart the server or, if it is only slow, raise timeout or lower concurrency."
        )
        silence.lost_calls += 1
        if silence.lost_calls >= _HUNG_CALLS:  # fewer lost calls may be caused by the requests themselves
            self._closed = max(self._closed, (now + self._spec.timeout, cause))
        return FatalModelError(cause)

    def _refusal(self, response: httpx.Response, sent: float) -> ModelError:
        spec, status, said = self._spec, response.status_code, self._masked(response.text)
        cause, wait = f"HTTP {status}: {said[:300]}", _asked_wait(response)
        if status == 401:
            return FatalModelError(f"{cause}. {key_advice(spec)}")
        if status in (404, 405):
            return FatalModelError(f"{cause}. Correct the model's name or base_url.")
        if status == 402 or (status == 429 and "insufficient_quota" in said):
            return FatalModelError(f"{cause}. The account has run out of credit.")
        if fault := request_fault(status, said, cause):
            return fault
        if status in _GATEWAY_TIMEOUTS and (hung := self._hung(sent)):
            return hung
        if not response.is_server_error and status not in _WORTH_RETRYING:
            return LastingError(cause)
        refusing = self._throttle.refused(sent) if status == 429 else 0
        if refusing + (wait or 0) > spec.timeout:
            cause += ". It refuses for longer than its timeout. Raise that, or come back later."
            self._closed = max(self._closed, (time.monotonic() + (wait or 0), cause))
            return FatalModelError(cause)
        if wait:
            self._throttle.pause(wait)
        return _Busy(cause, status, wait)

    def _read(self, call: Call, response: httpx.Response) -> Record:
        reply, served = call.read(response), served_model(response)
        return reply if served in (None, self._spec.name) else reply.model_copy(update={"served": served})

    async def _attempt(self, call: Call) -> Record:
        try:
            async with self._throttle.slot() as sent:
                if sent < self._closed[0]:
                    raise FatalModelError(self._closed[1])
                response = await self._post(call)
                if response.status_code not in _GATEWAY_TIMEOUTS:
                    self._silence = _Silence(heard_at=time.monotonic())
                if not response.is_success:
                    raise self._refusal(response, sent)
                self._throttle.succeeded()
            small = len(response.content) < _QUICKLY_READ
            return self._read(call, response) if small else await asyncio.to_thread(self._read, call, response)
        except TimeoutError as error:
            raise self._hung(sent) or Unavailable(f"no reply within {self._spec.timeout:g} seconds") from error
        except httpx.HTTPError as error:
            raise Unavailable(type(error).__name__) from error
        except _MALFORMED as error:
            raise Unavailable(f"a reply that is not {call.expected}") from error

    async def send(self, call: Call) -> Record:
        spec, failures, forgiven, stalls, served = self._spec, 0, 0, 0, -1
        while True:
            try:
                return await self._attempt(call)
            except ModelError as error:
                busy = error if isinstance(error, _Busy) else None
                limited = busy and busy.status == 429
                stalls = stalls + 1 if limited and served == self._throttle.served else 0
                # A 429 while other calls succeed only means that the endpoint is full. If no call succeeds, `timeout`
                # limits the retries.
                forgiven += bool(limited and not stalls)
                failures += not limited or (not stalls and forgiven > _FORGIVEN)
                if failures > spec.retries or isinstance(error, LastingError | FatalModelError | Rejected):
                    fault = Unavailable() if busy else error
                    fault.args = (self._masked(f"{spec.name} at {spec.base_url}: {error}"),)
                    raise fault from None
                cause = f"HTTP {busy.status}" if busy else str(error).partition(" (")[0]  # drop the server's text
                self._troubles[f"retries after {cause}"] += 1
            served = self._throttle.served
            if not busy or busy.wait is None or (stalls and not busy.wait):
                await asyncio.sleep(min(2 ** (failures + stalls), _LONGEST_WAIT) * random.uniform(0.25, 0.5))
