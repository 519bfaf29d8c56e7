"""An evaluation's answers, from its own units run in this process, without Ray."""

import asyncio
from collections import Counter
from types import SimpleNamespace

from fakes import fake_config

from cueforge.cluster.worker import Route, Worker
from cueforge.configs.loading import load_config
from cueforge.evaluate.checks import contents
from cueforge.evaluate.evaluation import Evaluation
from cueforge.evaluate.planning.sampling import draw
from cueforge.evaluate.scoring.rows import score
from cueforge.models.registry import in_process
from cueforge.schemas import load_split
from cueforge.schemas.io.store import Store


class _Runtime:
    def __init__(self):
        self.ticks, self.requests = Counter(), []

    def run(self, units, models, store, *_, **__):
        return asyncio.run(self._run(units, models, store))

    async def _run(self, units, models, store):
        loaded, outcomes = in_process(models), {}

        def route(role):
            def send(call):
                self.requests.append((role, call.request))
                return getattr(loaded, role)(call.request)

            return Route(models[role].identity, send)

        worker = Worker(store, {role: route(role) for role in models})
        for unit in units:
            before = outcomes.get(unit.after)
            outcome, ticks = (before, {}) if before and before.error else await worker.run(unit)
            outcomes[unit.name] = outcome
            self.ticks.update(ticks)
        return outcomes


def answered(split, out, models=None, **keys):
    """`models` replace some of the fakes, and `keys` are those of `evaluate`."""
    given = {"models": fake_config()["models"] | {"judge": None} | (models or {}), "evaluate": keys}
    config, opened, runtime = load_config(given), load_split(split), _Runtime()
    evaluation = Evaluation(config, contents(opened))
    asked = draw(opened, config.evaluate)
    done = evaluation.answer(runtime, opened, Store(out), asked)
    answers = done.take_answers()
    own = {one.setting: [each for each in answers if each.setting == one.setting] for one in evaluation.settings}
    return SimpleNamespace(
        answers=own,
        rows={setup.setting: score(setup, own[setup.setting]) for setup in evaluation.totals(done)},
        notes=" ".join([*evaluation.notes(opened, asked, done, answers), *evaluation.source_notes()]),
        roles=set(evaluation.models),
        ticks=runtime.ticks,
        requests=runtime.requests,
        prompts="\n".join(request.turns[-1].text for role, request in runtime.requests if role == "answer"),
    )
