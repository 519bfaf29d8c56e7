"""Detecting that a model declined a request, and deciding when too many calls were declined."""

import re

_SENTENCE_END = re.compile(r"[.!?\n。\uff01\uff1f]+")
_APOLOGY = r"(?:(?:I'm |I am )?(?:\w+ )?sorry|I apologi[sz]e|unfortunately|I'm afraid|as an AI[\w ]*)"
_DECLINES = re.compile(
    rf"(?:{_APOLOGY},? (?:but )?)?I(?: can't| cannot| can not| won't| will not|(?:'m| am) (?:unable|not able) to) "
    r"(?:assist|help|comply|fulfil|provide|describe|caption|process|analy[sz]e|generate|create|write|continue|do th)"
    r"|(?:很?抱歉|对不起)?\W?我?(?:无法|不能)(?:为[你您])?(?:协助|帮|提供|描述|处理|回答|满足)",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    rf"{_APOLOGY}\Z|if you\b|is there\b|let me know|feel free|please\b|.*\b(?:guidelines|content polic)"
    r"|(?:很?抱歉|对不起)\Z|如果[你您]|请",
    re.IGNORECASE,
)
_CONTINUES = re.compile(r"\b(?:but|however|though|although)\b|[;:]|但|不过", re.IGNORECASE)


def is_refusal(text: str) -> bool:
    """Return whether a reply only declines. A reply that also describes something is not a refusal."""
    declined = False
    for sentence in filter(None, map(str.strip, _SENTENCE_END.split(text.replace("\u2019", "'")))):
        if (found := _DECLINES.match(sentence)) and not _CONTINUES.search(sentence, found.end()):
            declined = True
        elif not _COURTESY.match(sentence):
            return False
    return declined


def too_many(declined: int, total: int, share: float) -> bool:
    """Return whether more than `share` of the calls were declined.

    One declined call is never too many, and two are too many only if there were no other calls.
    """
    return declined > share * total and (declined > 2 or declined == total == 2)
