"""The cap by itself, and with one model on each executor."""

import asyncio
from contextlib import suppress

import pytest
from billing import charged, service
from endpoint import chat, completion, refusal
from fakes import calls, embed_texts
from hypothesis import given
from hypothesis import strategies as st

from cueforge.cluster.runtime import Runtime
from cueforge.cluster.spending.budget import Budget
from cueforge.cluster.spending.totals import spending_of
from cueforge.cluster.units import Output, Unit, together
from cueforge.configs.loading import load_config
from cueforge.configs.model import Cluster
from cueforge.models.registry import prepare
from cueforge.schemas import CostLimitReached
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store


@given(st.lists(st.tuples(st.integers(1, 20), st.floats(0, 1), st.integers(0, 5))), st.integers(0, 100))
def test_the_cap_is_never_passed_and_gives_up_only_when_nothing_in_flight_can_make_room(requests, limit):
    budget, paid, in_flight = Budget(limit), [], {}

    async def call(name, worst, share, steps):
        if await budget.reserve(name, worst, False):
            in_flight[name] = worst
            assert sum(paid) + sum(in_flight.values()) <= limit + 1e-9
            for _ in range(steps):
                await asyncio.sleep(0)
            paid.append(in_flight.pop(name) * share)
            await budget.settle(name, paid[-1], 0)

    async def main():
        await asyncio.gather(*(call(str(number), *one) for number, one in enumerate(requests)))

    asyncio.run(main())
    assert len(paid) == len(requests) or sum(paid) + budget.needed > limit


def test_a_bill_above_its_worst_case_raises_later_reservations_and_a_lost_call_counts_in_full():
    async def main():
        budget = Budget(10)
        await budget.reserve("a", 1, False)
        await budget.settle("a", 3, 0)
        await budget.reserve("lost b", 2, False)
        waiting = asyncio.create_task(budget.reserve("c", 0.5, False))
        await asyncio.sleep(0)
        assert not waiting.done()
        budget.forfeit("lost")
        return await waiting, budget.spent

    assert asyncio.run(main()) == (False, 9)


async def ask(texts, models, tick):
    return Output(summary=[reply.text for reply in await together(models.answer(chat(text)) for text in texts)])


def run(folder, spec, max_cost, work=ask, role="answer", users=4, each=10):
    ready = prepare(load_config({"models": {role: spec}}).models, [role])
    texts = [[f"question {user} {number}" for number in range(each)] for user in range(users)]
    units = [Unit(f"u{user}", work, own, (role,), f"u{user}", "1", {}) for user, own in enumerate(texts)]
    with Runtime(Cluster(workers=2), None, [ready], max_cost=max_cost) as runtime:
        runtime.run(units, ready, Store(folder))
    return spending_of(Store(folder), ready, None)


def at_the_limit(body, response):
    return completion("A", usage={"prompt_tokens": 150, "completion_tokens": body["max_tokens"]})


def test_calls_in_flight_count_on_every_worker_and_none_is_paid_twice(executor, tmp_path):
    with service(delay=0.05, change=at_the_limit) as server:
        with pytest.raises(CostLimitReached, match=r"--max-cost 0\.02 .* Repeat the command") as stop:
            run(tmp_path, server.spec, 0.02)
        assert 0.019 < charged(server.bill) <= 0.02 and server.open["most"] > 1
        assert stop.value.spent == pytest.approx(charged(server.bill))
        (spent,) = run(tmp_path, server.spec, 0.02)
    assert len(server.seen) == spent.usage.calls == 40
    assert spent.cost == pytest.approx(charged(server.bill))


def test_a_high_concurrency_does_not_stop_a_run_that_fits(tmp_path):
    with service(delay=0.002) as server:
        run(tmp_path, server.spec | {"concurrency": 64}, 0.005)  # the 40 worst cases add up to 0.04
    assert len(server.seen) == 40


def test_a_cap_that_no_call_fits_names_one_that_does(tmp_path):
    with service() as server:
        with pytest.raises(CostLimitReached, match="Nothing was spent") as stop:
            run(tmp_path, server.spec, 0, users=1, each=1)
        assert not server.seen
        run(tmp_path, server.spec, float(str(stop.value).split()[-3]), users=1, each=1)
        assert run(tmp_path, server.spec, 0, users=1, each=1)[0].usage.calls == len(server.seen) == 1


def test_a_first_call_that_needs_a_probe_is_not_paid_for_unless_the_probe_fits_too(tmp_path):
    async def with_stops(texts, models, tick):
        await together(models.answer(chat(text, stop=("User",))) for text in texts)
        return Output()

    with service() as server:
        with pytest.raises(CostLimitReached, match="Nothing was spent") as stop:
            run(tmp_path, server.spec, 0.04, with_stops)
        assert not server.seen
        (spent,) = run(tmp_path, server.spec, stop.value.needed, with_stops)
    assert spent.usage.calls == len(server.seen) == 41


def thinking(body, response):
    """It thinks for 3,000 tokens, or until its limit."""
    used = min(body["max_tokens"], 3000)
    usage = {"completion_tokens": used, "completion_tokens_details": {"reasoning_tokens": used - 1}}
    return completion("A", usage=usage) if used == 3000 else completion("", "length", usage)


@pytest.mark.parametrize("options", [{}, {"max_tokens": 5000}])
def test_the_limit_that_is_really_sent_is_reserved_and_cut_replies_are_spent(tmp_path, options):
    with service(change=thinking) as server:
        spec = server.spec | {"options": options}
        with pytest.raises(CostLimitReached):
            run(tmp_path, spec, 0.1, users=1, each=6)
        cut = sum(written < 3000 for _, written in server.bill)
        assert 0.05 < charged(server.bill) <= 0.1
        (spent,) = run(tmp_path, spec, None, users=1, each=6)
    assert sum(written == 3000 for _, written in server.bill) == 6
    assert (spent.usage.calls, spent.cost) == (len(server.bill), pytest.approx(charged(server.bill)))
    assert cut == (0 if options else 1), "under a cap, one call finds out that the model thinks"


def test_a_cut_reply_whose_longer_retry_did_not_fit_is_not_paid_again(executor, tmp_path):
    with service(change=thinking) as server:
        with pytest.raises(CostLimitReached, match="Repeat the command to go on"):
            run(tmp_path, server.spec, 0.0415, users=1, each=1)  # it fits either request, but not both
        (spent,) = run(tmp_path, server.spec, 0.0415, users=1, each=1)
    assert [written == 3000 for _, written in server.bill] == [False, True]
    assert (spent.usage.calls, spent.cost) == (2, pytest.approx(charged(server.bill)))


def test_a_kept_cut_reply_is_asked_for_again_once_its_call_has_failed(tmp_path):
    down = [True]

    def failing(body, response):
        return refusal("no", 403) if down and body["max_tokens"] >= 4096 else thinking(body, response)

    with service(change=failing) as server:
        with pytest.raises(CostLimitReached):
            run(tmp_path, server.spec, 0.005, users=1, each=1)
        run(tmp_path, server.spec, None, users=1, each=1)
        down.clear()
        run(tmp_path, server.spec, None, users=1, each=1)
    assert [one.body["max_tokens"] == 4096 for one in server.seen] == [False, True, False, True]


@pytest.mark.parametrize("swallows", [False, True])
def test_a_unit_that_does_not_wait_for_its_calls_loses_none_and_is_not_finished(tmp_path, swallows):
    async def hasty(texts, models, tick):
        async def later():
            await asyncio.sleep(0.02)
            await models.embed(chat("x" * 10**6))

        with suppress(BaseException if swallows else KeyError):
            await asyncio.gather(*(models.embed(chat(text)) for text in texts), later())
        return Output()

    spec = {"backend": "fakes:Fake", "options": {"say": "A", "delay": 0.1, "log": str(tmp_path / "log")}}
    with pytest.raises(CostLimitReached):
        run(tmp_path, spec | {"price": {"input": 1, "output": 1}}, 0.1, hasty, "embed", users=1)
    assert spending_of(Store(tmp_path), {}, None)[0].usage.calls == len(calls(tmp_path / "log")) == 10
    assert not (tmp_path / ".work/done").exists()


def test_an_error_status_is_free_and_a_reply_with_no_counts_is_estimated(tmp_path):
    responses = [refusal("busy", 429), (200, {"choices": [{"message": {"content": "one two three"}}]})]
    with service(change=lambda body, response: responses.pop(0)) as server:
        (spent,) = run(tmp_path, server.spec, 1, users=1, each=1)
    assert spent.usage.model_dump() == {"calls": 1, "input_tokens": 6, "output_tokens": 3, "estimated": 1}


def test_replies_with_no_counts_count_against_the_cap_at_their_worst(tmp_path):
    bare = 200, {"choices": [{"message": {"content": "A"}}]}
    with service(change=lambda body, response: bare) as server, pytest.raises(CostLimitReached):
        run(tmp_path, server.spec, 0.005)
    assert len(server.seen) == 5


@pytest.mark.parametrize(
    ("price", "cap", "message"),
    [
        (None, 1, "models.answer.price lacks input and output"),
        ({"input": 1}, 1, "models.answer.price lacks output"),
        (0, -1, "0 or more"),
        (0, float("nan"), "0 or more"),
    ],
)
def test_a_cap_needs_an_amount_and_the_prices_of_remote_models(tmp_path, price, cap, message):
    with pytest.raises(UsageError, match=message):
        run(tmp_path, {"backend": "batch", "name": "m", "price": price}, cap)
    assert not list(tmp_path.iterdir())


def test_a_cap_says_that_it_does_not_count_an_embedded_model_with_no_price(tmp_path, capsys):
    (spent,) = run(tmp_path, {"backend": "fakes:Fake"}, 0, embed_texts, "embed")
    assert spent.cost is None and "whose price is unknown: embed" in capsys.readouterr().err


@pytest.mark.ray
def test_what_a_lost_replica_has_reserved_counts_as_spent_and_holds_up_no_call(ray_connection, tmp_path):
    (fuse := tmp_path / "fuse").touch()
    options = {"fuse": str(fuse), "log": str(tmp_path / "log")}
    spec = {"backend": "billing:DiesOnce", "options": options, "replicas": 1, "price": {"input": 1e6 / 28}}
    with pytest.raises(CostLimitReached):  # each call's worst case is 1
        run(tmp_path, spec, 1.5, embed_texts, "embed", users=1, each=3)
    assert not fuse.exists() and not calls(tmp_path / "log")
