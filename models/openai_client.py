"""The connection to an endpoint: its key, its retries and its errors."""

import asyncio
import json
import os
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import httpx
from soundfile import SoundFileError

from cueforge.configs.model import ModelSpec
from cueforge.models.protocols import ModelError
from cueforge.schemas.base import Record
from cueforge.schemas.errors import UsageError

_WORTH_RETRYING = (408, 409, 429)
_LONGEST_WAIT = 60
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OSError, SoundFileError)


class LastingError(ModelError):
    """A reply that asking again would not mend."""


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
    """Raise UsageError unless the endpoint answers and takes the key."""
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


class Client:
    def __init__(
        self, spec: ModelSpec, more_fields: dict[str, Any], renamed: dict[str, str], dialect: Dialect = _OPENAI
    ) -> None:
        """`more_fields` are laid over each call's own, and None removes one. Then some are `renamed`."""
        self._renamed = renamed
        self._spec = spec
        self._more_fields = more_fields
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=spec.concurrency)
        self._http = httpx.AsyncClient(**_client_options(spec, dialect), timeout=spec.timeout, limits=limits)

    async def _post(self, call: Call) -> httpx.Response:
        fields = {"model": self._spec.name} | call.fields | self._more_fields
        fields = {self._renamed.get(key, key): value for key, value in fields.items() if value is not None}
        if not call.files:
            return await self._http.post(call.path, json=fields)
        form = {key: _in_form(value) for key, value in fields.items()}
        return await self._http.post(call.path, data=form, files=call.files)

    async def send(self, call: Call) -> Record:
        spec = self._spec
        for attempt in range(spec.retries + 1):
            wait = 2**attempt * random.uniform(0.5, 1)
            try:
                response = await self._post(call)
                if response.is_success:
                    return await asyncio.to_thread(call.read, response)
            except httpx.HTTPError as error:
                cause = type(error).__name__
            except ModelError as error:
                cause = str(error)
                if isinstance(error, LastingError):
                    break
            except _MALFORMED:
                cause = f"a reply that is not {call.expected}"
            else:
                said = response.text.replace(_key(spec), "***") if _key(spec) else response.text
                cause = f"HTTP {response.status_code}: {said[:300]}"
                if not response.is_server_error and response.status_code not in _WORTH_RETRYING:
                    break
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    wait = int(asked)
            if attempt < spec.retries:
                await asyncio.sleep(min(wait, _LONGEST_WAIT))
        raise ModelError(f"{spec.name} at {spec.base_url}: {cause}")
