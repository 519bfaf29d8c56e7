"""An answer as a page sends it: checking it, cleaning its text, and merging it with what was saved."""

import math
import re
import unicodedata
from datetime import UTC, datetime
from typing import NamedTuple

from cueforge.schemas.records.history import Question
from cueforge.schemas.records.study import Reply

LONGEST_REPLY = 2000
_PAGE = re.compile(r"[0-9a-z]{0,32}")
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u02bc\u00b4\uff07", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb\uff02", '"')
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")  # invisible, and brought in by pasting
)


class NotAnAnswer(ValueError):
    """Its message is for the participant."""


class PostedAnswer(NamedTuple):
    text: str
    seconds: float
    """All the time that `page` has spent on this question. It grows with every change, so it also orders them."""
    page: str
    """A random id for one loading of the form. If it is empty, every request counts as a new change."""


def clean_text(text: str) -> str:
    """Return typed text with straight quotes, single plain spaces, and no invisible characters or empty lines."""
    lines = unicodedata.normalize("NFC", text.translate(_PLAIN)).splitlines()
    return "\n".join(" ".join(words) for line in lines if (words := line.split()))


def parse_answer(question: Question, text: str, seconds: str, page: str) -> PostedAnswer:
    """Raise NotAnAnswer unless the text is an option's letter or short enough free text, and the rest is valid."""
    text = clean_text(text)
    if question.options and text not in (option.letter for option in question.options):
        raise NotAnAnswer("Choose one of the options.")
    if len(text) > LONGEST_REPLY:
        raise NotAnAnswer(f"This answer is too long. Shorten it to {LONGEST_REPLY} characters.")
    try:
        spent = float(seconds)
    except ValueError:
        spent = math.nan
    if not 0 <= spent < math.inf or not _PAGE.fullmatch(page):
        raise NotAnAnswer("This answer arrived damaged. Reload the page, and give it again.")
    return PostedAnswer(text, round(spent, 3), page)


def is_outdated(saved: Reply | None, given: PostedAnswer) -> bool:
    """Return whether this change, or a later one from its page, is saved. A request that hung may arrive very late."""
    return saved is not None and given.seconds <= saved.pages.get(given.page, -1)


def merged(saved: Reply | None, given: PostedAnswer) -> Reply:
    """Return the reply with the given text. Time that was sent before is not added again."""
    pages = dict(saved.pages) if saved else {}
    counted = pages.pop(given.page, 0)
    added = max(0, given.seconds - counted)
    if saved and saved.text == given.text and not added:
        return saved
    if given.page:
        pages[given.page] = max(counted, given.seconds)
    seconds = round(added + (saved.seconds if saved else 0), 3)
    return Reply(text=given.text, saved=datetime.now(UTC), seconds=seconds, pages=pages)
