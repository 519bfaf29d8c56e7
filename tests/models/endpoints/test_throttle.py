import asyncio
import threading
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from endpoint import completion, endpoint

from cueforge.cluster.units import together
from cueforge.configs.loading import load_config
from cueforge.models.endpoints.throttle import Throttle
from cueforge.models.protocols import ChatRequest, FatalModelError, Turn
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.errors import UsageError


def ask(url, count=1, **spec):
    config = load_config({"models": {"answer": {"backend": "openai", "name": "m", "base_url": url, **spec}}})
    chat = in_process(prepare(config.models, ["answer"])).answer

    async def main():
        turns = (Turn(role="user", text="hi"),)
        await together(chat(ChatRequest(turns=turns, max_tokens=1, seed=seed)) for seed in range(count))

    asyncio.run(main())
    return chat.recovered_errors


@pytest.mark.slow
def test_concurrency_falls_to_what_the_endpoint_takes_and_no_call_fails():
    slots = threading.Semaphore(4)

    def respond(body):
        if not slots.acquire(blocking=False):
            return 429, {}
        time.sleep(0.02)
        slots.release()
        return completion("A")

    with endpoint(respond) as server:
        recovered_errors = ask(server.url, 200, concurrency=64, retries=8)
    assert recovered_errors == {"retries after HTTP 429": len(server.seen) - 200}
    assert 0 < recovered_errors.total() < 200


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("0.25", 0.25), (formatdate(1000, usegmt=True), 0.25)],
    ids=["seconds", "date"],
)
def test_no_request_is_sent_before_retry_after(monkeypatch, header, seconds):
    clock = SimpleNamespace(time=lambda: 999.75, monotonic=time.monotonic)
    monkeypatch.setattr("cueforge.models.endpoints.client.time", clock)
    times = []

    def respond(body):
        times.append(time.monotonic())
        return completion("A") if times[1:] else (429, {}, header)

    with endpoint(respond) as server:
        ask(server.url, 3, concurrency=1)
    assert len(times) == 4 and times[1] - times[0] >= seconds


@pytest.mark.parametrize(
    ("response", "says"),
    [
        ((429, {}, "3600"), "try again later"),
        ((429, {"code": "insufficient_quota"}), "credit"),
        ((401, {}), "valid key"),
    ],
)
def test_a_refusal_that_will_last_is_not_retried(response, says):
    with endpoint(lambda body: response) as server, pytest.raises(FatalModelError, match=says):
        ask(server.url)
    assert len(server.seen) == 1


def test_every_mirror_is_checked_and_none_changes_the_journals_key():
    def identity(**spec):
        config = load_config({"models": {"answer": {"backend": "openai", "name": "m", **spec}}})
        return prepare(config.models, ["answer"])["answer"].identity

    with endpoint(None) as first, endpoint(None) as second, endpoint(None, 401) as locked:
        assert identity(base_url=first.url, mirrors=[second.url]) == identity(base_url=first.url)
        with pytest.raises(UsageError, match=f"{locked.url} rejected the key"):
            identity(base_url=first.url, mirrors=[locked.url])
        with pytest.raises(UsageError, match="mirrors stand beside base_url"):
            identity(mirrors=[first.url])


def test_refusals_of_every_call_cost_no_retries_and_end_with_the_timeout():
    script = iter([*[(429, {}, "")] * 8, completion("A")])
    with endpoint(lambda body: next(script)) as server:
        assert ask(server.url, retries=0).total() == 8
    with endpoint(lambda body: (429, {})) as server, pytest.raises(FatalModelError, match="longer than timeout"):
        ask(server.url, timeout=0.5)


def test_an_endpoint_that_asks_for_an_hour_gets_no_more_requests():
    with endpoint(lambda body: (429, {}, "3600")) as server, pytest.raises(FatalModelError):
        ask(server.url, 5, concurrency=1)
    assert len(server.seen) == 1


def test_a_refusal_after_a_long_silence_starts_the_clock_again():
    throttle, now = Throttle(4), time.monotonic()
    throttle.rate_limited(now)
    assert throttle.rate_limited(now) > 0 == throttle.rate_limited(now + 1000)
