"""The CPU cost of Cueforge's HTTP client, against the same client on top of the `openai` package.

It needs `pip install openai aiohttp`. The endpoint is simulated, on loopback, and serves 1,000 requests a second.
"""

import asyncio
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict

import httpx2
import openai
from scale.server import server

from cueforge.configs.model import ModelSpec
from cueforge.models.endpoints.chat import chat
from cueforge.models.endpoints.client import Client
from cueforge.models.protocols import ChatRequest, Turn

PROMPTS = {"short": "What is my cat called?", "13,000 tokens": "We walked to the old market and bought pears.\n" * 1200}
REQUESTS, ROUNDS = 2048, 3


class SdkClient(Client):
    """Cueforge's throttle, retries and parsing, on the SDK.

    This is the SDK's lowest cost: `post` builds no reply objects, and the headers that the SDK adds are not removed.
    """

    def __init__(self, spec, http_class=openai.DefaultAsyncHttpxClient):
        super().__init__(spec, Counter())
        self._http_class = http_class
        self._shared = self._connect()

    def _connect(self):
        limits = httpx2.Limits(max_connections=None, max_keepalive_connections=None)
        http = self._http_class(limits=limits, follow_redirects=False, trust_env=False, verify=self._options["verify"])
        url = self._spec.base_url
        return openai.AsyncOpenAI(api_key="none", base_url=url, max_retries=0, timeout=None, http_client=http)

    async def _post_with(self, sdk, call):
        fields = {"model": self._spec.name} | {name: value for name, value in call.fields.items() if value is not None}
        async with asyncio.timeout(self._spec.timeout):
            return await sdk.post(call.path, body=fields, cast_to=httpx2.Response)

    async def _post(self, call):
        return await self._post_with(self._shared, call)


class SdkPerConnection(SdkClient):
    async def _post(self, call):
        sdk = self._idle.pop() if self._idle else self._connect()
        try:
            return await self._post_with(sdk, call)
        finally:
            self._idle.append(sdk)


CLIENTS = {
    "Cueforge": lambda spec: Client(spec, Counter()),
    "SDK, one pool": SdkClient,
    "SDK, a client per connection": SdkPerConnection,
    "SDK with aiohttp": lambda spec: SdkClient(spec, openai.DefaultAioHttpClient),
}


async def milliseconds_per_request(make_client, url, in_flight, prompt):
    """Return the CPU time of one request, once the connections are open."""
    client = make_client(ModelSpec(backend="openai", name="simulated", base_url=url, concurrency=in_flight))
    call = chat(ChatRequest(turns=(Turn(role="user", text=prompt),), max_tokens=8), clips="base64")

    async def send(count):
        for _ in range(count):
            assert (await client.send(call)).text == "A"

    await asyncio.gather(*(send(1) for _ in range(in_flight)))
    start = time.process_time()
    await asyncio.gather(*(send(REQUESTS // in_flight) for _ in range(in_flight)))
    milliseconds = 1000 * (time.process_time() - start) / REQUESTS
    for connection in client._idle:
        await (connection.close() if isinstance(client, SdkClient) else connection.aclose())
    if isinstance(client, SdkClient):
        await client._shared.close()
    return milliseconds


def import_milliseconds(modules):
    code = f"import time; start = time.process_time(); import {modules}; print(time.process_time() - start)"
    return 1000 * float(subprocess.check_output([sys.executable, "-c", code]))


def compare(title, measure, cases):
    """Measure the cases in turn, several times, and print the median and the range of each."""
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for name, case in cases.items():
            times[name].append(measure(case))
    print(title)
    for name, values in times.items():
        print(f"  {name}: {statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})", flush=True)


def compare_clients(in_flight, size):
    with server(in_flight, in_flight / 1000) as endpoint:
        compare(
            f"CPU ms per request, {in_flight} in flight, prompt: {size}",
            lambda make: asyncio.run(milliseconds_per_request(make, endpoint.url, in_flight, PROMPTS[size])),
            CLIENTS,
        )


if __name__ == "__main__":
    compare(
        "CPU ms to import", import_milliseconds, {"Cueforge": Client.__module__, "SDK": f"{Client.__module__}, openai"}
    )
    for in_flight in (128, 1024):
        for size in PROMPTS:
            compare_clients(in_flight, size)
