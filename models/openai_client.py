"""The connection to an endpoint: its key, its retries and its errors."""

import asyncio
import json
import os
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
from cueforge.models.protocols import Hopeless, ModelError, Unavailable
from cueforge.models.throttle import Throttle
from cueforge.schemas.base import Record
from cueforge.schemas.errors import UsageError

_WORTH_RETRYING = (408, 409, 429)
_LONGEST_WAIT = 120
_FORGIVEN = 20
_QUICKLY_READ = 20_000  # bytes of a reply that take less time to read than to hand to a thread
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OSError)


class LastingError(ModelError):
    """A reply that asking again would not mend."""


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
    """What the reply should be, for the error if it is not."""
    files: tuple[tuple[str, tuple[str, bytes, str]], ...] = ()
    """Each a field with its file's name, bytes and type. With any, the call is sent as a form."""


@dataclass(frozen=True)
class Dialect:
    """How a service takes its key. The defaults are OpenAI's."""

    header: str = "Authorization"
    prefix: str = "Bearer "
    ending: str = "/v1"
    """Of its base_url."""
    refusals: tuple[int, ...] = (401, 403)


_OPENAI = Dialect()


def _key(spec: ModelSpec) -> str:
    return os.environ.get(spec.api_key_env, "").strip()


def _client_options(spec: ModelSpec, dialect: Dialect) -> dict[str, Any]:
    headers = {dialect.header: dialect.prefix + _key(spec)} if _key(spec) else {}
    return {"base_url": spec.base_url, "headers": headers}


def reach(spec: ModelSpec, dialect: Dialect = _OPENAI) -> None:
    """Raise UsageError unless the endpoint answers and takes the key. So must its mirrors."""
    for mirror in spec.endpoints()[1:]:
        reach(mirror, dialect)
    if not spec.base_url:
        raise UsageError("the openai backend needs an endpoint; set its base_url")
    if not (_key(spec).isascii() and _key(spec).isprintable()):
        raise UsageError(f"{spec.api_key_env} holds characters that no key has; set it again")
    try:
        with httpx.Client(**_client_options(spec, dialect), timeout=min(spec.timeout, 20)) as client:
            response = client.get("models")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise UsageError(
            f"{spec.base_url} cannot be reached ({type(error).__name__}). Start the server or correct base_url."
        ) from error
    if response.status_code in dialect.refusals:
        raise UsageError(f"{spec.base_url} refused the key. Put a valid one in {spec.api_key_env}.")
    if response.status_code == 404 or response.is_redirect:
        raise UsageError(f"{spec.base_url} has no /models. Correct base_url; it usually ends in {dialect.ending}.")


def _in_form(value: Any) -> Any:
    if isinstance(value, list):
        return [_in_form(one) for one in value]
    return value if isinstance(value, str) else json.dumps(value)


def _asked_wait(response: httpx.Response) -> float | None:
    """Retry-After, which is seconds or a date."""
    asked = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(0, float(asked))
    with suppress(ValueError):
        moment = parsedate_to_datetime(asked)
        return max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())
    return None


class Client:
    def __init__(
        self,
        spec: ModelSpec,
        more_fields: dict[str, Any],
        renamed: dict[str, str],
        troubles: Counter[str],
        dialect: Dialect = _OPENAI,
    ) -> None:
        """`more_fields` are laid over each call's own, and None removes one. Then some are `renamed`."""
        self._renamed = renamed
        self._spec = spec
        self._more_fields = more_fields
        self._troubles = troubles
        self._throttle = Throttle(spec.concurrency)
        self._closed = 0.0, ""
        """Until when, and why: it has asked for a wait that no call can sit out."""
        self._options = _client_options(spec, dialect)
        self._options.update(timeout=None, verify=httpx.create_ssl_context())
        # One client for each connection: the work of a client's pool grows with the square of its connections.
        self._idle: list[httpx.AsyncClient] = []

    async def _post(self, call: Call) -> httpx.Response:
        fields = {"model": self._spec.name} | call.fields | self._more_fields
        fields = {self._renamed.get(key, key): value for key, value in fields.items() if value is not None}
        http = self._idle.pop() if self._idle else httpx.AsyncClient(**self._options)
        try:
            async with asyncio.timeout(self._spec.timeout):  # httpx's own starts again with every byte
                if not call.files:
                    return await http.post(call.path, json=fields)
                form = {key: _in_form(value) for key, value in fields.items()}
                return await http.post(call.path, data=form, files=call.files)
        finally:
            self._idle.append(http)

    def _refusal(self, response: httpx.Response, sent: float) -> ModelError:
        spec, status = self._spec, response.status_code
        said = response.text.replace(_key(spec), "***") if _key(spec) else response.text
        cause, wait = f"HTTP {status}: {said[:300]}", _asked_wait(response)
        if status == 401:
            return Hopeless(f"{cause}. Put a valid key in {spec.api_key_env}.")
        if status == 404:
            return Hopeless(f"{cause}. Correct the model's name or base_url.")
        if status == 402 or (status == 429 and "insufficient_quota" in said):
            return Hopeless(f"{cause}. The account has run out of credit.")
        if not response.is_server_error and status not in _WORTH_RETRYING:
            return LastingError(cause)
        refusing = self._throttle.refused(sent) if status == 429 else 0
        if refusing + (wait or 0) > spec.timeout:
            cause += ". It refuses for longer than its timeout. Raise that, or come back later."
            self._closed = max(self._closed, (time.monotonic() + (wait or 0), cause))
            return Hopeless(cause)
        if wait:
            self._throttle.pause(wait)
        return _Busy(cause, status, wait)

    async def _attempt(self, call: Call) -> Record:
        try:
            async with self._throttle.slot() as sent:
                if sent < self._closed[0]:
                    raise Hopeless(self._closed[1])
                response = await self._post(call)
                if not response.is_success:
                    raise self._refusal(response, sent)
                self._throttle.succeeded()
            small = len(response.content) < _QUICKLY_READ
            return call.read(response) if small else await asyncio.to_thread(call.read, response)
        except TimeoutError as error:
            raise Unavailable(f"no reply within {self._spec.timeout:g} seconds") from error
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
                # An endpoint that serves others meanwhile is only full. For one that serves nobody there is `timeout`.
                forgiven += bool(limited and not stalls)
                failures += not limited or (not stalls and forgiven > _FORGIVEN)
                if failures > spec.retries or isinstance(error, LastingError | Hopeless):
                    kind = next(one for one in (Hopeless, Unavailable, ModelError) if isinstance(error, one))
                    raise kind(f"{spec.name} at {spec.base_url}: {error}") from error
                self._troubles[f"retries after {f'HTTP {busy.status}' if busy else error}"] += 1
            served = self._throttle.served
            if not busy or busy.wait is None or (stalls and not busy.wait):
                await asyncio.sleep(min(2 ** (failures + stalls), _LONGEST_WAIT) * random.uniform(0.25, 0.5))
