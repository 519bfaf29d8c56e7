"""Matching participants' names, and choosing which of two twins each participant gets."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from cueforge.schemas.records.study import Submission

LONGEST_NAME = 80


def name_key(name: str) -> str:
    """Return a key for a name that ignores case, spacing, invisible characters, Unicode form and apostrophe style."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold()).replace("\u2019", "'")
    return "".join(char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf")


def submissions(people: Iterable[Submission]) -> Counter[str]:
    """Count the submitted forms by user. Other forms do not count, since any of them may be abandoned."""
    return Counter(form.user for person in people for form in person.forms if form.submitted)


def next_twin(family: Sequence[str], submitted: Counter[str]) -> str:
    """Return the twin with fewer pairs of submitted forms. On a tie, prefer a twin that has an incomplete pair."""
    return min(family, key=lambda user: (submitted[user] // 2, submitted[user] % 2 == 0))
