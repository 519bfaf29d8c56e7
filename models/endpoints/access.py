"""Access to an endpoint: which API key is sent, whether a proxy is used, and the check before any work starts."""

import ipaddress
import os
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx

from cueforge.configs.model import ModelSpec
from cueforge.schemas.errors import UsageError

OPENAI_KEY = "OPENAI_API_KEY"
_MISSING_SCOPE = re.compile(r"scope|permission", re.IGNORECASE)
_NO_SUCH_PATH = (404, 405, 501)
_CHECK_SECONDS = 20


@dataclass(frozen=True)
class Dialect:
    """How a service expects its API key, and how its URL ends. The defaults are OpenAI's."""

    header: str = "Authorization"
    prefix: str = "Bearer "
    url_ending: str = "/v1"
    """The usual ending of the service's base_url."""
    wrong_key_statuses: tuple[int, ...] = (401,)
    """The HTTP statuses with which /models rejects an API key."""


OPENAI = Dialect()


def _may_get_openai_key(url: httpx.URL) -> bool:
    if url.scheme == "https" and url.port is None and f".{url.host}".endswith(".api.openai.com"):
        return True
    user_url = httpx.URL(os.environ.get("OPENAI_BASE_URL", "").strip())
    return (url.host, url.port) == (user_url.host, user_url.port) and url.scheme in (user_url.scheme, "https")


def key_variable(spec: ModelSpec) -> str | None:
    """Return the name of the environment variable whose value may be sent to the spec's base_url."""
    if spec.api_key_env or not spec.base_url:
        return spec.api_key_env
    with suppress(httpx.InvalidURL):
        if _may_get_openai_key(httpx.URL(spec.base_url)):
            return OPENAI_KEY
    return None


def api_key(spec: ModelSpec) -> str:
    """Return the API key to send to the spec's endpoint, or an empty string."""
    return os.environ.get(key_variable(spec) or "", "").strip()


def key_advice(spec: ModelSpec) -> str:
    """Return the advice for a user whose endpoint requires a valid API key."""
    if variable := key_variable(spec):
        return f"Put a valid key in {variable}."
    return (
        f"No key was sent: by default only OpenAI and the host in OPENAI_BASE_URL get one. Put a valid key in "
        f"{OPENAI_KEY} or another variable, and name that variable with --set models.ROLE.api_key_env=NAME."
    )


def is_loopback(host: str) -> bool:
    """Return whether a host name or address means this machine."""
    if f".{host}".rstrip(".").endswith(".localhost"):
        return True
    try:
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))  # inet_aton also parses 127.1
    except (ValueError, OSError):
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def client_options(spec: ModelSpec, dialect: Dialect) -> dict[str, Any]:
    """Return the arguments for an httpx client, which uses the environment's proxy except for loopback hosts."""
    url = httpx.URL(spec.base_url or "")
    return {
        "base_url": url,
        "headers": {dialect.header: dialect.prefix + api_key(spec)} if api_key(spec) else {},
        "trust_env": not is_loopback(url.host),
        "verify": httpx.create_ssl_context(),
    }


def check_endpoint(spec: ModelSpec, paths: Sequence[str], dialect: Dialect = OPENAI) -> None:
    """Raise UsageError unless the endpoint and its mirrors respond and accept their API key.

    `paths` are the API paths that the backend may call. They are tried only if the endpoint does not list its models.
    """
    if not spec.base_url:
        raise UsageError("the openai backend needs an endpoint; set its base_url")
    for endpoint in spec.endpoints():
        if not (api_key(endpoint).isascii() and api_key(endpoint).isprintable()):
            raise UsageError(f"{key_variable(endpoint)} contains characters that are not valid in a key; set it again")
        try:
            with httpx.Client(**client_options(endpoint, dialect), timeout=min(spec.timeout, _CHECK_SECONDS)) as http:
                _check(http, endpoint, paths, dialect)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UsageError(
                f"{endpoint.base_url} cannot be reached ({type(error).__name__}). Start the server or correct base_url."
            ) from error


def lacks_path(spec: ModelSpec, path: str) -> bool:
    """Return whether the endpoint says that it has no such path. It is sent no input, so the request is free."""
    with httpx.Client(**client_options(spec, OPENAI), timeout=min(spec.timeout, _CHECK_SECONDS)) as http:
        try:
            return http.post(path, json={"model": spec.name}).status_code in _NO_SUCH_PATH
        except httpx.TransportError:  # some servers drop such a request, so only a real call can tell
            return False


def _is_inaccessible(response: httpx.Response) -> bool:
    return response.status_code in (401, 403, *_NO_SUCH_PATH) or response.is_redirect


def _check(http: httpx.Client, spec: ModelSpec, paths: Sequence[str], dialect: Dialect) -> None:
    variable = key_variable(spec)
    advice = f"Put a valid one in {variable}." if variable else key_advice(spec)
    key_error = UsageError(f"{spec.base_url} rejected the key or needs one. {advice}")
    listing = http.get("models")
    if listing.status_code in dialect.wrong_key_statuses and not _MISSING_SCOPE.search(listing.text):
        raise key_error
    if not _is_inaccessible(listing):
        return
    statuses = set()
    for path in paths:
        try:  # A request with no input is free, and a server that has the path reports the missing input.
            response = http.post(path, json={"model": spec.name})
        except httpx.TransportError:  # some servers drop such a request, so only a real call can tell
            return
        if not _is_inaccessible(response):
            return
        statuses.add(response.status_code)
    if statuses & {401, 403}:
        raise key_error
    raise UsageError(
        f"{spec.base_url} has neither /models nor {spec.name} under /{paths[0]}. "
        f"Correct the model's name or base_url; it usually ends in {dialect.url_ending}."
    )
