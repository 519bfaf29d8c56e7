"""Reading a judge's mark, whether it gives a letter or says in words that the reply is right or wrong."""

import re
from collections.abc import Mapping

from cueforge.evaluate.replies import plain, read_choice
from cueforge.schemas.history import Option

_SUBJECT = (
    r"(?:(?:the|this) (?:model's |given )?(?:reply|response|prediction)|(?:the|this) (?:model's |given )?answer"
    r"|\b(?:it|this|that))"
)
_ADVERB = r"(?: (?:therefore|thus|indeed|clearly|fully|completely|entirely|factually|essentially|also))?"
_ENDS = r"(?= ?(?:[^\w ?]|\Z)| (?:because|since|as|and)\b)"
_JUDGED = re.compile(
    rf"(?:{_SUBJECT}(?: is|'s| was){_ADVERB}|(?:\A|\n)\W{{0,3}}|\b(?:verdict|mark|grade|judge?ment|result): )"
    rf"(?P<negated>n't| ?not)? ?(?:(?P<right>right|correct|accurate)|wrong|incorrect|inaccurate){_ENDS}(?!: ?\w)"
    rf"|{_SUBJECT}{_ADVERB} (?:(?P<matches>matches|agrees with)|(?:does not|doesn't) match|contradicts)"
    rf" the reference(?: answer)?{_ENDS}"
    r"|(?:\A(?:是的,|不,)?|回[答复]是?)(?:(?P<chinese_right>正确|对的)|不正确|错误|不对|错的)(?!吗|答案)"
)
_RESERVED = re.compile(r"\b(?:but|however|although|though|partly|partially|if|whether|unless|or|sure|cannot)\b|但|部分")
_NAMES_THE_REPLY = re.compile(r"(?i)\A(?:the|this) (?:reply|response)\b")


def _said_right(text: str) -> set[bool]:
    """Return, for each statement that judges the reply, whether it calls the reply right."""
    return {
        bool(one["right"] or one["matches"] or one["chinese_right"]) != bool(one["negated"])
        for one in _JUDGED.finditer(text.lower())
    }


def read_verdict(reply: str, marks: Mapping[Option, float]) -> float | None:
    """Return the score of the mark that a judge gives, or None if it is in doubt or contradicts itself."""
    text = plain(reply)
    letter = read_choice(_NAMES_THE_REPLY.sub("It", text), list(marks))
    said = _said_right(text)
    if letter:
        score = next(score for option, score in marks.items() if option.letter == letter)
        return None if score in (0, 1) and said == {not score} else score
    if (
        len(said) != 1
        or _RESERVED.search(text.lower())
        or re.match(r"(?i)\W*no\W" if True in said else r"(?i)\W*yes\W", text)
    ):
        return None
    return float(said.pop())
