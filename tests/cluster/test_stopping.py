"""What a unit leaves running when it ends or is stopped: its calls, its commit and its cleanup."""

import asyncio
import signal
import threading

import pytest

from cueforge.cluster import worker as worker_module
from cueforge.cluster.executor import Backlog
from cueforge.cluster.journal import Journal
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Unit, commit, finished, uninterrupted
from cueforge.cluster.worker import Route, Worker
from cueforge.configs.model import Cluster
from cueforge.models.protocols import Embedding, EmbedRequest, ModelError
from cueforge.schemas.base import fingerprint
from cueforge.schemas.io.store import Store


def unit(work, roles=()):
    return Unit("unit", work, None, roles, "scope", "1", {})


def run_locally(work, folder):
    with Runtime(Cluster(executor="local"), None, [{}]) as runtime:
        return runtime.run([unit(work)], {}, Store(folder))


async def nothing(job, models, tick):
    return Output()


def test_calls_that_a_failed_unit_did_not_wait_for_are_journalled_and_no_more_are_made(tmp_path):
    sent = []

    async def send(call):
        sent.append(text := call.request.text)
        if text == "bad":
            raise ModelError("refused")
        await asyncio.sleep({"first": 0.01, "slow": 0.1}[text])
        return Embedding(vector=[1])

    async def work(job, models, tick):
        async def chain(*texts):
            for text in texts:
                await models.embed(EmbedRequest(text=text))

        await asyncio.gather(chain("first", "second"), chain("slow"), chain("bad"))

    outcome, _ = asyncio.run(Worker(Store(tmp_path), {"embed": Route("model", send)}).run(unit(work, ("embed",))))
    assert (outcome.error, sent) == ("refused", ["first", "slow", "bad"])
    journal = Journal(Store(tmp_path), "scope", print)
    journal.load()
    assert [len(journal.get(fingerprint("model", "EmbedRequest", EmbedRequest(text=one)))) for one in sent] == [1, 1, 0]


def test_a_stop_waits_for_a_commit_whose_marker_an_abort_must_delete(tmp_path, monkeypatch):
    committing, may_commit = threading.Event(), threading.Event()

    def slow_commit(*arguments):
        committing.set()
        may_commit.wait(30)
        return commit(*arguments)

    async def stop_while_committing():
        worker = Worker(Store(tmp_path), {})
        running = asyncio.create_task(worker.run(unit(nothing)))
        await asyncio.to_thread(committing.wait, 30)
        asyncio.get_running_loop().call_later(0.05, may_commit.set)
        await worker.stop("it is a test")
        assert (await running)[0].error == "stopped early, since it is a test"
        assert finished(unit(nothing), Store(tmp_path))

    monkeypatch.setattr(worker_module, "commit", slow_commit)
    asyncio.run(stop_while_committing())


@pytest.mark.parametrize("fails", [False, True])
def test_a_thread_ends_before_its_cancellations_take_effect(fails, caplog):
    may_end, ended = threading.Event(), []

    def work():
        may_end.wait(30)
        ended.append(True)
        if fails:
            raise OSError("too late to matter")

    async def cancel_twice():
        task = asyncio.create_task(uninterrupted(asyncio.to_thread(work)))
        for _ in range(2):
            await asyncio.sleep(0.01)
            task.cancel()
        await asyncio.sleep(0.01)
        was_waiting = not task.done()
        may_end.set()
        await asyncio.wait([task])
        assert was_waiting and task.cancelled() and ended

    asyncio.run(cancel_twice())
    assert "never retrieved" not in caplog.text


def test_ctrl_c_lets_a_unit_finish_its_cleanup(tmp_path):
    async def work(job, models, tick):
        try:
            signal.raise_signal(signal.SIGINT)
            await asyncio.sleep(30)
        finally:
            await asyncio.sleep(0.05)
            (tmp_path / "closed").touch()

    with pytest.raises(KeyboardInterrupt):
        run_locally(work, tmp_path)
    assert (tmp_path / "closed").exists()


def test_ctrl_c_is_not_lost_just_after_the_last_unit(tmp_path, monkeypatch):
    finish = Backlog.finish

    def finish_and_interrupt(*arguments):
        asyncio.get_running_loop().call_soon(signal.raise_signal, signal.SIGINT)
        return finish(*arguments)

    monkeypatch.setattr(Backlog, "finish", finish_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        run_locally(nothing, tmp_path)
