"""`evaluate`: run an evaluation, and store its answers and its result."""

from collections import Counter
from collections.abc import Sequence

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.configs.loading import Source, load_config
from cueforge.evaluate.checks import contents, open_split
from cueforge.evaluate.evaluation import Evaluation
from cueforge.evaluate.runs import ANSWERS, SPLIT_URL, finish
from cueforge.evaluate.sampling import draw
from cueforge.formats.opening import as_split
from cueforge.schemas.base import FORMAT_VERSION, release
from cueforge.schemas.result import Head, Result
from cueforge.schemas.split import WORK, Split
from cueforge.schemas.store import Location, Store


def evaluate(split: Location | Split, out: Location, config: Source = None, *, address: str | None = None) -> Result:
    """Evaluate memories on a split or on another benchmark's files, into `out`, or go on with the run that is there.

    `config` is a preset's name, a YAML file or a mapping. `address` joins a Ray cluster.
    Failed calls raise nothing: they mark their rows as incomplete, and the next call tries them again.
    """
    settings, store = load_config(config), Store(out)
    check_output(store, "run")
    path, warnings = split.url if isinstance(split, Split) else split, list[str]()
    with as_split(path, store / f"{WORK}/imported", warnings.append) as native:
        opened = open_split(native)
        evaluation = Evaluation(settings, contents(opened))
        with Runtime(settings.cluster, address, [evaluation.models], evaluation.gpus) as runtime:
            return run_evaluation(evaluation, runtime, opened, store, warnings)


def run_evaluation(
    evaluation: Evaluation, runtime: Runtime, split: Split, store: Store, warnings: Sequence[str] = ()
) -> Result:
    """Answer the split's questions under every setting, and store the run in `store`."""
    asked = draw(split, evaluation.config)
    with claim(store, "run"):
        store.write(SPLIT_URL, split.url.encode())
        done = evaluation.answer(runtime, split, store, asked)
        store.write(ANSWERS, b"".join(done.parts))
        answers = done.take_answers()
        first = evaluation.settings[0].setting
        expected = Counter(one.expected for one in answers if one.setting == first and not one.scoring)
        found = [
            *evaluation.general_notes(split),
            *evaluation.notes(split, asked, done, answers),
            *evaluation.source_notes(),
        ]
        head = Head(
            kind="run",
            format_version=FORMAT_VERSION,
            source=release(),
            split_hash=split.hash,
            users=len(asked),
            settings=evaluation.config.model_dump(mode="json"),
            models={role: model.prepared.card for role, model in sorted(evaluation.models.items())},
            expected_letters=dict(sorted(expected.items())),
            notes=tuple(dict.fromkeys([*found, *warnings])),
        )
        result = finish(store, head, evaluation.totals(done), answers)
    for error, count in Counter(answer.error for answer in answers if answer.error).most_common(3):
        runtime.log(f"{count} answers failed: {error}")
    return result
