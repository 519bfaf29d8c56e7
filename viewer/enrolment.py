"""Who is who in a study, and which of two twins each participant gets."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from cueforge.schemas.study import Submission


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, invisible marks, Unicode form or the style of apostrophe."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold()).replace("\u2019", "'")
    return "".join(char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf")


def submissions(people: Iterable[Submission]) -> Counter[str]:
    """By user, how many forms are submitted. Other forms do not count, since any of them may be abandoned."""
    return Counter(form.user for person in people for form in person.forms if form.submitted)


def next_twin(family: Sequence[str], submitted: Counter[str]) -> str:
    """The twin with fewer pairs of submitted forms. If they are level, one whose last pair lacks its second form."""
    return min(family, key=lambda user: (submitted[user] // 2, submitted[user] % 2 == 0))
