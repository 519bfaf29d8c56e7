"""The journal and units, run without Ray."""

import asyncio
import errno
import threading
from collections import Counter

import pytest
from fakes import fake_models

from cueforge.cluster.journal import Journal, bills_in, segments_of
from cueforge.cluster.serving import PoolClient, Served
from cueforge.cluster.units import Output, Unit, cpu_section, finished, gather_staggered, priority, together
from cueforge.cluster.worker import FAILED, MADE, REPLAYED, Route, Worker
from cueforge.configs.loading import load_config
from cueforge.models.protocols import ChatRequest, Embedding, EmbedRequest, Media, ModelError, Turn
from cueforge.models.registry import prepare
from cueforge.schemas.io.store import Store


async def embed_all(texts, models, tick):
    replies = await together(models.embed(EmbedRequest(text=text)) for text in texts)
    return Output({"out": repr(replies).encode()})


def unit(job, work=embed_all, fingerprint="1"):
    return Unit("unit", work, job, ("embed", "see"), "scope", fingerprint, {})


def run(folder, one, identity="model"):
    async def send(call):
        request = call.request
        await asyncio.sleep(0.01)
        if getattr(request, "text", "") == "bad":
            raise ModelError("refused")
        return await fake_models(say="yes").embed(
            request if hasattr(request, "text") else ChatRequest(turns=(Turn(role="user", text=""),), max_tokens=1)
        )

    routes = dict.fromkeys(("embed", "see"), Route(identity, send))
    return asyncio.run(Worker(Store(folder), routes).run(one))


def test_a_call_is_made_once_and_then_replayed_but_never_for_another_model(tmp_path):
    first, tally = run(tmp_path, unit(["apple", "pear", "apple"]))
    assert tally == Counter({MADE: 2})
    assert run(tmp_path, unit(["apple", "pear", "apple"])) == (first, Counter({REPLAYED: 3}))
    assert run(tmp_path, unit(["apple"]), "another")[1] == Counter({MADE: 1})


def test_a_request_is_keyed_on_media_content_and_seed_but_not_on_paths(tmp_path):
    async def look(job, models, tick):
        for digest, url, seed in job:
            turn = Turn(role="user", text="?", shown=[{"kind": "image", "media": Media(sha256=digest, url=url)}])
            await models.see(ChatRequest(turns=(turn,), max_tokens=1, seed=seed))
        return Output()

    job = [("a", "here", 0), ("a", "moved", 0), ("b", "here", 0), ("a", "here", 1)]
    assert run(tmp_path, unit(job, look))[1] == Counter({MADE: 3, REPLAYED: 1})


def test_a_failed_call_is_counted_and_tried_again_while_its_neighbours_are_kept(tmp_path):
    outcome, tally = run(tmp_path, unit(["bad", "apple"]))
    assert (outcome.error, tally) == ("refused", Counter({MADE: 1, FAILED: 1}))
    assert finished(unit([]), Store(tmp_path)) is None
    assert run(tmp_path, unit(["bad", "apple"]))[1] == Counter({REPLAYED: 1, FAILED: 1})


def test_a_torn_segment_loses_only_its_torn_line(tmp_path):
    first, _ = run(tmp_path, unit(["apple", "pear"]))
    (segment,) = tmp_path.glob(".work/journal-1/scope/*")
    segment.write_bytes(segment.read_bytes()[:-9])
    tally = Counter({MADE: 1, REPLAYED: 1, "damaged journal lines": 1})
    assert run(tmp_path, unit(["apple", "pear"])) == (first, tally)


@pytest.mark.parametrize("damaged", ["out", ".work/done/unit.json"])
def test_a_marker_holds_only_for_the_same_inputs_and_intact_files(tmp_path, damaged):
    outcome, _ = run(tmp_path, unit(["apple"]))
    assert finished(unit([]), Store(tmp_path)) == outcome
    assert finished(unit([], fingerprint="2"), Store(tmp_path)) is None
    (tmp_path / damaged).write_bytes(b"{")
    assert finished(unit([]), Store(tmp_path)) is None


def test_a_role_that_the_unit_did_not_list_is_an_error(tmp_path):
    async def stray(job, models, tick):
        await models.draw(None)

    assert "without listing it" in run(tmp_path, unit(None, stray))[0].error


def test_a_reply_is_stored_while_its_unit_still_runs(tmp_path, monkeypatch):
    monkeypatch.setattr("cueforge.cluster.journal._FLUSH_SECONDS", 0.01)

    async def wait_for_the_segment(job, models, tick):
        await models.embed(EmbedRequest(text="apple"))
        async with asyncio.timeout(30):
            while not list(tmp_path.glob(".work/journal-1/scope/[!.]*")):
                await asyncio.sleep(0.05)
        return Output()

    assert run(tmp_path, unit(None, wait_for_the_segment))[0].error is None


@pytest.mark.parametrize(
    ("code", "times", "stops"), [(errno.EIO, 2, False), (errno.EIO, 99, True), (errno.ENOSPC, 1, True)]
)
def test_a_temporary_storage_error_is_retried(tmp_path, monkeypatch, code, times, stops):
    faults, write = [OSError(code, "no")] * times, Store.write

    def flaky(*arguments):
        if faults:
            raise faults.pop()
        write(*arguments)

    monkeypatch.setattr(Store, "write", flaky)
    monkeypatch.setattr("cueforge.cluster.journal._WAITS", (0, 0, 0))
    assert bool(run(tmp_path, unit(["apple"]))[0].error) == stops


def stored_bills(folder):
    store = Store(folder)
    return sorted(bill for segment in store.read_all(segments_of(store)) for bill in bills_in(segment))


def test_a_stop_during_a_write_stores_each_line_once(tmp_path, monkeypatch):
    """The write goes on in its thread. A line that was stored again would count twice in the spending."""
    writing, stopped, write = threading.Event(), threading.Event(), Store.write

    def slow(*arguments):
        writing.set()
        stopped.wait(30)
        write(*arguments)

    async def stop_while_writing():
        journal = Journal(Store(tmp_path), "scope", print)
        journal.put("a", b"reply", b"first")
        flush = asyncio.create_task(journal.flush())
        await asyncio.to_thread(writing.wait, 30)
        flush.cancel()
        journal.put("b", b"reply", b"second")
        stopped.set()
        await journal.flush()

    monkeypatch.setattr(Store, "write", slow)
    asyncio.run(stop_while_writing())
    assert stored_bills(tmp_path) == [b"first", b"second"]


@pytest.mark.parametrize("arrived", [True, False])
def test_a_write_that_reported_an_error_is_repeated_and_stores_each_line_once(tmp_path, monkeypatch, arrived):
    write = Store.write

    def timing_out(*arguments):
        if arrived:
            write(*arguments)
        raise TimeoutError

    async def flush_twice():
        journal = Journal(Store(tmp_path), "scope", print)
        journal.put("a", b"reply", b"first")
        with pytest.raises(TimeoutError):
            await journal.flush()
        monkeypatch.setattr(Store, "write", write)
        await journal.flush()

    monkeypatch.setattr(Store, "write", timing_out)
    monkeypatch.setattr("cueforge.cluster.journal._WAITS", ())
    asyncio.run(flush_twice())
    assert stored_bills(tmp_path) == [b"first"]


@pytest.mark.parametrize("ours", [True, False])
def test_only_a_full_output_stops_the_other_units(tmp_path, ours):
    async def full(job, models, tick):
        raise OSError(errno.ENOSPC, "full", str(tmp_path / ("out" if ours else "memory") / "file"))

    worker = Worker(Store(tmp_path / "out"), {})
    assert "full" in asyncio.run(worker.run(unit(None, full)))[0].error
    assert bool(worker.report().stopped) == ours


def test_bursts_start_in_turn_and_other_work_goes_on_between_their_steps():
    order = []

    async def step(name):
        order.append(name)
        return name

    async def passing():
        for _ in range(2):
            await asyncio.sleep(0)
            order.append("reply")

    async def both():
        return await asyncio.gather(gather_staggered(map(step, "abc")), gather_staggered(map(step, "xyz")), passing())

    assert asyncio.run(both())[:2] == [list("abc"), list("xyz")]
    assert [one for one in order if one != "reply"] == list("abcxyz")
    assert order.index("reply") < order.index("c")


def test_a_long_queue_holds_back_its_bursts_in_their_order_but_no_other_work(tmp_path):
    config = load_config({"models": {"embed": {"backend": "fakes:Fake", "concurrency": 4}}})
    client, sent, ready = PoolClient(prepare(config.models, ["embed"])["embed"]), [], asyncio.Event()
    texts = [[f"{user} {number}" for number in range(700)] for user in "ab"]

    async def replica(request, *_):
        await ready.wait()
        sent.append(request.text)
        return Served(Embedding(vector=(1,)))

    async def other_work(job, models, tick):
        return Output(summary=await gather_staggered(asyncio.sleep(0, number) for number in range(3)))

    async def work(worker, models, tick):
        asked = [(models.embed(EmbedRequest(text=text)) for text in own) for own in texts]
        bursts = asyncio.gather(*map(gather_staggered, asked))
        while not client.balancer.has_long_queue():
            await asyncio.sleep(0)
        assert (await worker.run(Unit("other", other_work, None, (), "other", "1", {})))[0].summary == [0, 1, 2]
        async with cpu_section():
            held = client.balancer.demand
        ready.set()
        return Output(summary=[held, *map(len, await bursts)])

    async def main():
        client.offer({"only": replica})
        worker = Worker(Store(tmp_path), {"embed": client.route})
        return await worker.run(Unit("unit", work, worker, ("embed",), "scope", "1", {}))

    held, *answered = asyncio.run(main())[0].summary
    assert 512 < held < 550 and answered == [700, 700] and sent == [*texts[0], *texts[1]]


def test_priority_decides_a_calls_rank_before_its_tasks_age(tmp_path):
    ranks = {}

    async def send(call):
        ranks[call.request.text] = call.rank
        return await fake_models().embed(call.request)

    async def work(job, models, tick):
        with priority(-1):
            await models.embed(EmbedRequest(text="low"))
        await models.embed(EmbedRequest(text="old"))
        await together([models.embed(EmbedRequest(text="new"))])
        with priority(1):
            await together([models.embed(EmbedRequest(text="high"))])
        return Output()

    asyncio.run(Worker(Store(tmp_path), {"embed": Route("model", send)}).run(unit(None, work)))
    assert sorted(ranks, key=ranks.get) == ["high", "old", "new", "low"]
