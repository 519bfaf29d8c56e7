"""The same prompts under Inspect, with all that slows it turned off: inspect_task.py PROMPTS URL CONNECTIONS LOGS."""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import exact

prompts, url, connections, logs = sys.argv[1:]
kinds = {"system": ChatMessageSystem, "user": ChatMessageUser}
samples = [
    Sample([kinds[one["role"]](content=one["content"]) for one in messages], target="A")
    for messages in json.loads(Path(prompts).read_text())
]
(log,) = inspect_ai.eval(
    inspect_ai.Task(samples, scorer=exact()),
    model="openai-api/simulated/simulated",
    model_base_url=url,
    model_args={"api_key": "none"},
    max_connections=int(connections),
    max_samples=2 * int(connections),
    display="none",
    score_display=False,
    log_dir=logs,
    log_realtime=False,
    log_model_api=False,
    log_buffer=len(samples),
    ctl_server=False,
)
assert log.results.completed_samples == len(samples), log.error
print(inspect_ai.__version__)
