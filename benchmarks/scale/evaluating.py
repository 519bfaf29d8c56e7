"""The parts that evaluate. Each takes the folder of the paper-size job, and one for its own files."""

import json
import math
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, median
from urllib.request import Request, urlopen

import simulated
from nodes import cluster
from own_memories import NOTES
from rig import QUESTIONS, TURNS, USERS, cueforge, evaluation, like_the_papers, replies, served, timed
from running import save
from server import server

from cueforge.schemas import load_split

SLOTS = 128


def _on_endpoint(split, folder, memory, seconds=1):
    with server(SLOTS, seconds) as endpoint:
        ran = cueforge("evaluate", folder, evaluation(memory, **served(endpoint, SLOTS)), split)
        return ran, endpoint.seen()


def busy(job, folder):
    split = like_the_papers(job / "split", folder / "split", tokens=13_000)
    ran, seen = _on_endpoint(split, folder / "run", "full")
    assert seen.requests == replies(folder / "run") == QUESTIONS
    lines = (folder / "run/answers.jsonl").read_text().splitlines()
    yield f"{fmean(json.loads(line)['tokens_read'] for line in lines):,.0f} tokens of history in a prompt"
    yield f"{seen.requests} requests in {seen.seconds:.1f} s: {seen.requests / SLOTS / seen.seconds:.1%} busy"
    yield f"whole process: {ran.seconds:.1f} s"


def many_slots(job, folder):
    """With 8 times the slots of `busy`, each question is asked 8 times. So a slot gets as many requests."""
    split, slots, seconds = like_the_papers(job / "split", folder / "split"), 8 * SLOTS, 3
    with server(slots, seconds) as endpoint:
        config = evaluation("no-context", **served(endpoint, slots))
        ran = cueforge("evaluate", folder / "run", config, split, "--repeats", 8)
        seen = endpoint.seen()
    assert seen.requests == replies(folder / "run") == 8 * QUESTIONS
    yield f"{seen.requests} requests in {seen.seconds:.1f} s: {seen.requests * seconds / slots / seen.seconds:.1%} busy"
    yield f"whole process: {ran.seconds:.1f} s"


def small(job, folder):
    """16 questions of one paper-size user, on an endpoint that takes no time. The first turn only warms the caches."""
    split, jobs, starts = like_the_papers(job / "split", folder / "split", 1), [], []
    with server(SLOTS, 0) as endpoint:
        config = evaluation("full", **served(endpoint, SLOTS))
        for number in range(1 + TURNS):
            jobs.append(cueforge("evaluate", folder / f"run{number}", config, split, "--sample", 16).seconds)
            assert replies(folder / f"run{number}") == 16
            starts.append(timed(sys.executable, Path(__file__).with_name("bare_ray.py")).seconds)
    job_seconds, start_seconds = median(jobs[1:]), median(starts[1:])
    yield f"medians of {TURNS}: the job {job_seconds:.2f} s, a bare start of Ray {start_seconds:.2f} s"
    yield f"{job_seconds / start_seconds:.2f} bare starts"


def inspect(job, folder):
    """Medians of three turns. INSPECT_PYTHON names an interpreter that has inspect-ai and openai."""
    python, task = os.environ.get("INSPECT_PYTHON", sys.executable), Path(__file__).with_name("inspect_task.py")
    timed(python, "-c", "import inspect_ai, openai")  # so that compiling them is not counted
    split, ours, theirs = like_the_papers(job / "split", folder / "split"), [], {SLOTS: [], 2 * SLOTS: []}
    for turn in range(3):
        ran, seen = _on_endpoint(split, folder / f"run{turn}", "no-context")
        assert len(seen.messages) == replies(folder / f"run{turn}") == QUESTIONS
        ours.append(ran.seconds)
        yield f"Cueforge: {ran.seconds:.1f} s"
        prompts = save(folder / "prompts.json", seen.messages)
        for connections, times in theirs.items():
            with server(SLOTS, 1) as endpoint:
                other = timed(python, task, prompts, endpoint.url, connections, folder / "logs", cwd=folder)
                assert endpoint.seen().requests == QUESTIONS
            times.append(other.seconds)
            yield f"Inspect {other.said.split()[-1]}, {connections} connections: {other.seconds:.1f} s"
    best, least = min(map(median, theirs.values())), math.ceil(QUESTIONS / SLOTS)
    yield f"{best / median(ours):.2f} times as fast as Inspect's better setting; the endpoint allows {best / least:.2f}"


def replicas(job, folder):
    """Each replica gets the same work: n of them are asked every question n times."""
    split, rates = like_the_papers(job / "split", folder / "split"), {}
    with cluster() as ray:
        for _ in range(4):
            ray.add(cpus=1, gpus=2)
        for count in (1, 8):
            model = {"backend": "simulated:Gpu", "gpus": 1, "concurrency": 64, "replicas": count}
            config = evaluation("no-context", **model, options={"spans": str(folder / f"spans{count}")})
            arguments = split, "--address", ray.address, "--repeats", count
            ran = cueforge("evaluate", folder / f"run{count}", config, *arguments, env=ray.environment)
            spans = simulated.spans(folder / f"spans{count}")
            rates[count] = replies(folder / f"run{count}") / (spans.max() - spans.min())
            yield f"{count}: {rates[count]:.1f} answers/s from first batch to last; whole process {ran.seconds:.0f} s"
    yield f"{rates[8] / rates[1]:.2f} times as fast"


def _users_in_turn(users):
    """Make these users' calls in CUE-Mem's order, and nothing else. Return what the endpoint has seen."""
    with server(SLOTS, 1) as endpoint, ThreadPoolExecutor(32) as threads:

        def ask(text):
            body = json.dumps({"messages": [{"role": "user", "content": text}]}).encode()
            with urlopen(Request(f"{endpoint.url}/chat/completions", body)) as reply:
                return json.load(reply)

        for user in users:
            for session in user.sessions()[:NOTES]:
                ask(session.id)
            list(threads.map(ask, [question.text for question in user.questions()]))
        return endpoint.seen()


def sequences(job, folder):
    """The baseline takes users in turn, so a tenth of them take a tenth of its time. It runs beside Cueforge."""
    split = like_the_papers(job / "split", folder / "split")
    with ThreadPoolExecutor(1) as thread:
        baseline = thread.submit(_users_in_turn, load_split(split).users[: USERS // 10])
        ran, seen = _on_endpoint(split, folder / "run", "own_memories:Diary")
    assert seen.requests == QUESTIONS + USERS * NOTES
    assert baseline.result().requests == seen.requests // 10
    seconds, least = 10 * baseline.result().seconds, NOTES + math.ceil(QUESTIONS / SLOTS)
    yield f"Cueforge, whole process: {ran.seconds:.1f} s; users in turn, with 32 threads for answers: {seconds:.0f} s"
    yield f"{seconds / ran.seconds:.1f} times as fast; the endpoint allows {seconds / least:.1f}"


PARTS = busy, many_slots, sequences, inspect, small, replicas
