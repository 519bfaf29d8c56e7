"""Parsing a judge's verdict, which is either a letter or a statement that the reply is right or wrong."""

import re
from collections.abc import Mapping

from cueforge.evaluate.parsing.choice import plain_text, read_choice
from cueforge.schemas.records.history import Option

_SO = r"(?:so|therefore|thus|hence|overall|because|yes|no|i think|i believe)(?: that)?[,:]? "
_SENTENCE = r"(?:\A|[.!;\n]|\b(?:verdict|mark|grade|judge?ment|result):| [\u2013\u2014-])\W{0,3}"
# A subject counts only where it begins a statement, so not after "I doubt" or "none of". A pronoun may stand for
# the reference or for one detail, so it counts only at the start or in a conclusion.
_SUBJECT = (
    rf"(?:(?:{_SENTENCE}|, )(?:{_SO})*(?:the|this) (?:model's |given )?(?:reply|response|prediction|answer)"
    rf"|(?:\A\W{{0,3}}|(?:{_SENTENCE}|, )(?:{_SO})+)(?:it|this|that))"
)
_ADVERB = r"(?: (?:therefore|thus|indeed|clearly|fully|completely|entirely|factually|essentially|also))?"
_ENDS = r"(?= ?(?:[^\w ?]|\Z)| (?:because|since|as|and)\b)"
_JUDGED = re.compile(
    rf"(?:{_SUBJECT}(?: is|'s| was){_ADVERB}|(?:\A|\n)\W{{0,3}}|\b(?:verdict|mark|grade|judge?ment|result): )"
    rf"(?P<negated>n't| ?not)? ?"
    r"(?:(?P<right>(?!\Aright,)right|correct|accurate)|wrong|incorrect|inaccurate)"
    rf"{_ENDS}(?!: ?\w)"
    rf"|{_SUBJECT}{_ADVERB} (?:(?P<matches>matches|agrees with)|(?:does not|doesn't) match|contradicts)"
    rf" the reference(?: answer)?{_ENDS}"
    r"|(?:\A(?:是的,|不,)?|回[答复]是?)(?:(?P<chinese_right>正确|对的)|不正确|错误|不对|错的)(?!吗|答案)"
)
_RESERVATION = re.compile(
    r"\b(?:but|however|although|though|except|part(?:ly|ially)?|half|if|whether|unless|or|sure|doubt\w*|cannot)\b|但|部分"
)
_LIMITS_PRAISE = re.compile(r"\A\W*no\W|\b(?:only|as far as|differs?)\b")
_NAMES_THE_REPLY = re.compile(r"(?i)\A(?:the|this) (?:reply|response)\b")


def _judgements(text: str) -> set[bool]:
    """Return, for each statement that judges the reply, whether it calls the reply right."""
    return {
        bool(match["right"] or match["matches"] or match["chinese_right"]) != bool(match["negated"])
        for match in _JUDGED.finditer(text.lower())
    }


def read_verdict(reply: str, marks: Mapping[Option, float]) -> float | None:
    """Return the score of a judge's verdict, or None if the verdict is unclear or contradicts itself."""
    text = plain_text(reply)
    letter = read_choice(_NAMES_THE_REPLY.sub("It", text), list(marks))
    judgements = _judgements(text)
    if letter:
        score = next(score for option, score in marks.items() if option.letter == letter)
        return None if score in (0, 1) and judgements == {not score} else score
    lower = text.lower()
    if len(judgements) != 1 or _RESERVATION.search(lower):
        return None
    is_right = judgements.pop()
    contradicted = _LIMITS_PRAISE.search(lower) if is_right else re.match(r"\W*yes\W", lower)
    return None if contradicted else float(is_right)
