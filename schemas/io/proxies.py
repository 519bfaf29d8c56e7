"""Proxy settings that keep loopback traffic away from the proxy."""

import os
from urllib.request import getproxies_environment

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def exempt_loopback_from_proxy() -> None:
    """Add the loopback hosts to `no_proxy`, which HTTP, gRPC and S3 clients and child processes all read."""
    proxies = getproxies_environment()
    exempt = [host.strip() for host in proxies.pop("no", "").split(",") if host.strip()]
    if proxies and "*" not in exempt:
        os.environ["no_proxy"] = os.environ["NO_PROXY"] = ",".join(dict.fromkeys([*exempt, *_LOOPBACK]))
