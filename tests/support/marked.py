"""Made-up answers, for tests of scoring."""

from itertools import count

from cueforge.evaluate.runs.files import ANSWERS, finish
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.gold import ENTITY_RECALL
from cueforge.schemas.records.result import Head, Setup

_STATUSES = {"?": "unparsed", "!": "error", ".": "unasked", "_": "missing"}
_numbers = count()


def answers(task, side, marks, question=None, **fields):
    """One answer a mark: + right, - D, ? unparsed, ! error, . unasked, _ missing. Equal `question`s give equal ids."""
    common = {"setting": "m", "memory": "m", "user": "u", "twin_of": None, "unanswerable": False}
    common |= {"task": task, "explicitness": side, "expected": "A", "evidence": ()} | fields
    choices, stem = {"+": common["expected"], "-": "D"}, question or next(_numbers)
    return [
        Answer(**common, question=f"{stem}.{n}", status=_STATUSES.get(mark, "ok"), choice=choices.get(mark))
        for n, mark in enumerate(marks)
    ]


def system(explicit="+++-", implicit="+---", users=10, **fields):
    """The answers of one setting, with the same marks for every user."""
    return [
        answer
        for user in range(users)
        for side, marks in (("explicit", explicit), ("implicit", implicit))
        for answer in answers(ENTITY_RECALL, side, marks, side, user=f"u{user}", **fields)
    ]


def finished(folder, given, setups=None, **fields):
    """A run with these answers in `folder`: its store and its result."""
    setups = setups or [Setup(setting=name, memory="m") for name in dict.fromkeys(one.setting for one in given)]
    head = {"kind": "run", "format_version": 1, "source": "cueforge", "split_hash": "0" * 64, "models": {}}
    head |= {"users": len({one.user for one in given}), "settings": {}, "expected_letters": {}} | fields
    store = Store(folder)
    store.write(ANSWERS, "\n".join(one.model_dump_json() for one in given).encode())
    return store, finish(store, Head(**head), setups, given)
