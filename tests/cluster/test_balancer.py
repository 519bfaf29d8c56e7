import asyncio
from collections import Counter, defaultdict

from hypothesis import given
from hypothesis import strategies as st

from cueforge.cluster.balancer import Balancer


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


async def burst(balancer, requests):
    tasks = [asyncio.create_task(balancer.take(scope, rank)) for rank, scope in enumerate(requests)]
    await settle()
    return tasks


def over(replicas, concurrency=128):
    balancer = Balancer(concurrency)
    balancer.offer(map(str, range(replicas)))
    return balancer


def test_twenty_users_fill_sixty_four_replicas_and_each_keeps_to_a_few():
    async def main():
        requests = [f"u{user}" for user in range(20) for _ in range(134)]
        return zip(requests, [task.result().name for task in await burst(over(64), requests)], strict=True)

    pairs = list(asyncio.run(main()))
    loads = Counter(replica for _, replica in pairs)
    assert (len(loads), max(loads.values())) == (64, 42)
    assert max(Counter(user for user, _ in set(pairs)).values()) <= 8


def test_a_queue_is_long_only_once_it_has_users_for_each_replica_and_could_double_the_pool():
    async def is_long(replicas, concurrency, requests):
        await burst(balancer := over(replicas, concurrency), ["user"] * requests)
        return balancer.has_long_queue()

    for replicas, concurrency, longest in (1, 128, 160 + 512), (4, 128, 4 * (160 + 512)), (1, 1024, 2 * 1280):
        assert [asyncio.run(is_long(replicas, concurrency, longest + more)) for more in (0, 1)] == [False, True]


def test_a_replica_that_works_in_batches_has_its_whole_next_batch():
    async def main():
        balancer = Balancer(32, batched=True)
        balancer.offer("0")
        return sum(task.done() for task in await burst(balancer, "a" * 100))

    assert asyncio.run(main()) == 64


def test_a_sequence_of_calls_stays_on_one_replica():
    async def main():
        balancer, used = over(8), set()
        for _ in range(10):
            used.add(replica := await balancer.take("user", 0))
            balancer.release(replica)
        return used

    assert len(asyncio.run(main())) == 1


def test_what_has_begun_goes_first_and_a_new_replica_takes_what_waits():
    async def main():
        balancer = over(1, concurrency=1)
        tasks = await burst(balancer, "ab" * 15)
        assert [task.done() for task in tasks] == [True] * 2 + [False] * 28, "one at work, and the next ready"
        again = asyncio.create_task(balancer.take("b", 0))
        await settle()
        balancer.release(tasks[0].result())
        await settle()
        assert again.done() and not tasks[2].done()
        balancer.offer("01")
        await settle()
        assert Counter(task.result().name for task in tasks if task.done())["1"] == 2

    asyncio.run(main())


def test_a_replica_that_is_lost_rests_or_is_full_of_others_requests_is_passed_over():
    async def main():
        balancer = over(4, concurrency=8)
        lost, failed, crowded, free = [task.result() for task in await burst(balancer, "abcd")]
        balancer.lose(lost), failed.cool_down(True), balancer.release(lost), balancer.release(failed)
        balancer.offer("0123")  # the driver has not noticed yet
        crowded.others = 16
        assert {task.result() for task in await burst(balancer, "abcdabcd")} == {free}

    asyncio.run(main())


@given(st.integers(1, 5), st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 6), st.booleans()), max_size=120))
def test_every_request_is_served_within_the_window_unless_it_is_cancelled(replicas, requests):
    async def main():
        balancer, held = over(replicas, concurrency=2), defaultdict(int)

        async def call(rank, scope, turns):
            replica = await balancer.take(scope, rank)
            try:
                held[replica] += 1
                assert held[replica] <= 10
                for _ in range(turns):
                    await asyncio.sleep(0)
            finally:
                held[replica] -= 1
                balancer.release(replica)

        tasks = [asyncio.create_task(call(rank, *one[:2])) for rank, one in enumerate(requests)]
        for task, (*_, cancel) in zip(tasks, requests, strict=True):
            await asyncio.sleep(0)
            cancel and task.cancel()
        ends = await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 30)
        assert all(end is None or isinstance(end, asyncio.CancelledError) for end in ends)
        assert balancer.demand == 0

    asyncio.run(main())
