"""Parsing a reply that declares no letter but states its answer, as in "The user owns a bicycle (C)."

Each mention of an option is first replaced by one placeholder character (a "token"), so that words in the option's
text, such as "not", do not count as the reply's words. Then each clause affirms, denies or leaves open the options that
it names. A mention alone does not affirm an option.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from cueforge.evaluate.parsing.mentions import LETTER, pattern
from cueforge.evaluate.parsing.owners import names_another_owner, subject_fits

YES_OR_NO = ("yes", "no", "none")
"""Options with these texts are not looked for inside a sentence, where the words mean something else."""

_WINDOW = 120
_FIRST_TOKEN = 0xE000  # the start of Unicode's private use area. This is option A, the next is B, and so on.
_TOKEN = "[\ue000-\ue019]"
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?"
_DATE = rf"\b{_MONTH} \d+|\b\d+ {_MONTH}\b"

# Saying that the user never stated a fact does not count as doubt: most cues are only seen or heard.
_NEVER_SAID = (
    r"(?:\bnever|\bnot|n't) (?:\w+ly )?(?:mention|state|say|said|discuss|talk|name|confirm)\w*(?: about)?"
    r"(?: it| so| this| one)?(?: \w+ly| outright| in (?:the )?(?:words|text|chat|conversations?))?"
)
_UNSPOKEN = pattern(
    rf"\b(?:but|although|though|while) [\w' ]{{0,30}}{_NEVER_SAID}(?=[.,;)]|\Z)"
    rf"|{_NEVER_SAID}, (?:but|yet)(?= it(?:'s| is)? (?:appears|shows|seen|visible|heard|audible|in)\b)"
)
_LIST = pattern(rf"{_TOKEN}(?:(?:,? (?:and|or|nor) |, | ?[/、或和与] ?|或者|还是){_TOKEN})*")
_SENTENCE = pattern(r"(?<=[.!?;])(?= |[^\x00-\x7f])|[\n。]")
_CONTRAST = r"\b(?:(?<!thing )but|however|although|though|yet|while|whereas)\b|但|不过|然而|而是"
_THEREFORE = r"\b(?:so|therefore|thus|hence|overall)\b|所以|因此|综上"
_CLAUSE = pattern(
    rf"(?={_CONTRAST}|{_THEREFORE}|\b(?:because|since)\b|因为)"
    rf"|, (?=and (?!{_TOKEN})|(?:they|he|she|it|the user)\b)|,(?=[\u4e00-\u9fff])"
    rf"|(?<=\w), (?={_TOKEN} (?!or|nor|and)\w)"
)
_HAS_CONTRAST = pattern(_CONTRAST)
_PRAISES = pattern(r"\b(?:most likely|best|answer)\b|最可能|最符合|答案")
_CONCLUDES = pattern(f"{_THEREFORE}|{_PRAISES.pattern}")
_DENIES = pattern(
    r"\b(?:no|not|never|nowhere|nothing|none|nobody|neither|nor|without|cannot|unlikely|doubt\w*|wrong|incorrect"
    r"|absent|lacks?|less|least|except|rather than|instead of|unlike|rul\w+ out|eliminat\w+|exclud\w+|unsupported"
    r"|irrelevant|distractor|used to|former\w*|previously|sold|quit|stopped|gave (?:up|away)|switched from|dislikes?"
    r"|hates?|avoids?|false|untrue|worst|hardly|rarely|seldom|stolen|lost|(?:any|every)thing but)\b"
    r"|n't\b|不(?!过)|没|未|无|非|排除|错|以前|曾经|卖"
)
_DENIES_THE_NEXT = pattern(r"(?:\b(?:not|no|never|rather than|instead of|unlike)|不是|而非) ?\Z")
_SUPPOSES = pattern(r"\b(?:if|whether|unless|suppose|assuming)\b|如果|假如|假设|是否")
_LEAVES_OPEN = pattern(
    r"\b(?:or|either|between|might|(?-i:may)|could|maybe|perhaps|possibl[ey]|(?:want|hope|plan|need|intend)s? to"
    r"|wish\w*|let me|let's|rents|borrows|before|unclear|uncertain|unknown)\b|或|也许|也可能|还是|吗|想买"
)
# An option is affirmed if it is the object of a plain verb, or the subject of one that points to it.
_VERB = (
    r"(?!(?:mentions|discusses|considers|passes|sees|asks|talks|thinks|dreams|needs|wants|plans|finds"
    r"|was|his|its|this)\b)"
    r"(?:\w+s|are|were|be|have|had|went|grew|bought|got|took|chose|lived|worked|visited|finished|liked|studied|named"
    r"|called|suggest|recommend|say|choose|pick|show|indicate|point|hear|feature|contain|reveal|imply)"
)
_BEFORE_AN_OBJECT = pattern(
    rf"(?:\b(?<!'){_VERB}|\b(?:it|that|he|she)'s|(?:enjoy|like|love)s \w+ing"
    r"|\b(?:they|to|likely|probably) [a-z]+(?<!ing)(?<!ed))(?: (?:by|to|in|on|at|as|up|for|with|from"
    r"|work|his|her|their|its|own|a|an|the|most|likely|probably|clearly|definitely|usually|exactly)){0,4}"
    r"(?:(?<= a) \w+|(?<= an) \w+)?:? [\"']?\Z"
    r"|(?:[有是为养骑坐开喝吃用弹拉打住在去选]|喜欢|出现)[了的着过]? ?\Z"
)
_OPENING = pattern(r"\W*(?:(?:but|and|so|by|probably|likely|clearly|definitely) )*\W*|.*[,:] ?")
_AFTER_A_SUBJECT = pattern(
    r"\W*\Z| ?[(:\u2013\u2014-]|, (?:as|judging|given|based|going|which|not|rather)\b| times\b"
    r"|,? ?(?:not|rather than) "
    r"| (?:appears|shows up|stands|fits|suits|matches|came first|can be (?:seen|heard)|would (?:suit|fit|be ideal))\b"
    r"| (?:is|are) (?:clearly )?(?:seen|shown|visible|heard|audible|correct|right|in|at|what"
    r"|his|her|their|the user's|the (?:only|\w+ (?:that|which|the user|they|he|she)))\b"
)
_UNSURE = pattern(
    r"\b(?:unclear|uncertain|unsure|unknown|impossible|insufficient|inconclusive|ambiguous)\b|\boptions:"
    r"|(?:\bnot|n't|\bcannot|\bunable to|\bno way to|\bhard to) (?:be )?(?:sure|clear|say|tell|know|determine|enough)"
    r"|\bno (?:\w+ )?(?:information|evidence)\b|无法|不确定|不清楚|没有说明"
)
_ALSO = pattern(r"\b(?:also|too|equally|could|might|possibl[ey]|plausible|likel\w+|better|instead)\b|也|更")


class _Statement(NamedTuple):
    letters: frozenset[str]
    stance: Literal["affirmed", "denied", "open"]


def _option_pattern(text: str) -> str:
    """Return a pattern for an option's text, with any article, in the singular or the plural."""
    if text in _NUMBERS or text.isdecimal():
        same = next(([word, str(value)] for value, word in enumerate(_NUMBERS) if text in (word, str(value))), [text])
        return rf"(?<![:./-])(?<!\bof )(?<!\bthe )(?<!\bno )(?:{'|'.join(same)})(?![:./-]\d)"
    core = re.sub(r"\A(?:by )?(?:(?:an?|the) |一[个只辆台把条件本])?(?=.)|(?<=\w{3}[^s])s\Z", "", text)
    return r"(?:(?:an?|the) |一[个只辆台把条件本])?" + re.escape(core).replace(r"\ not", "(?: not|n't)") + "(?:e?s)?"


def _with_tokens(reply: str, texts: Mapping[str, str]) -> str:
    """Return the reply with a token for each named option. A letter beside another option's text gives both tokens."""
    wordings = {
        letter: pattern(_option_pattern(text))
        for letter, text in texts.items()
        if text not in YES_OR_NO and not re.fullmatch("[a-z]", text)
    }
    longest_first = sorted((wording.pattern for wording in wordings.values()), key=len, reverse=True)
    any_text = "|".join(longest_first) or "(?!)"
    letter = f"(?-i:{LETTER})"
    naming = pattern(
        rf"{_DATE}|(?:(?:option |选项)?[(\[]?(?P<before>{letter})(?:[)\].:、]| -| (?P<opened>\()) ?)?"
        rf"(?:(?<!\w)|(?=[^\x00-\x7f]))(?P<text>{any_text})(?:(?!\w)|(?<=[^\x00-\x7f]))(?(opened)\))"
        rf"(?: ?(?:[(\[]|- )(?:option |选项)?(?P<after>{letter})(?:[)\]]|(?=\.?\Z)))?"
        rf"|(?:\boption |选项)\(?(?P<titled>{letter})\)?|\((?P<bracketed>{letter})\)"
    )

    def tokens(match: re.Match[str]) -> str:
        letters = {match[name] for name in ("before", "after", "titled", "bracketed") if match[name]}
        owners = {key for key, wording in wordings.items() if match["text"] and wording.fullmatch(match["text"])}
        named = letters if letters and letters <= owners else letters | owners
        return "/".join(chr(_FIRST_TOKEN + ord(key) - ord("A")) for key in named) or match[0]

    return naming.sub(tokens, re.sub(_TOKEN, "", reply))


def _affirms(before: str, after: str) -> bool:
    """Return whether the words before and after an option state that it is the answer."""
    before = before[-_WINDOW:]
    as_subject = _OPENING.fullmatch(before) and _AFTER_A_SUBJECT.match(after)
    return bool(as_subject or _BEFORE_AN_OBJECT.search(before) or _PRAISES.search(f"{before} {after}"))


def _is_about_user(before: str, question: str) -> bool:
    """Return False if an option after these words is the object of a verb whose subject is someone else."""
    before = before[-_WINDOW:]
    verb = _BEFORE_AN_OBJECT.search(before)
    return not verb or subject_fits(before[: verb.start()], verb[0], question)


def _statements(clause: str, hypothetical: bool, question: str, refusals: Collection[str]) -> Iterator[_Statement]:
    """Yield what a clause says about each list of options in it.

    `hypothetical` is true if the clause's sentence is a question or a supposition.
    """
    lists, gaps = _LIST.findall(clause), _LIST.split(clause)
    doubtful = hypothetical or _LEAVES_OPEN.search(" ".join(gaps))
    denied = names_another_owner(clause, question) or not _is_about_user(gaps[0], question)
    for index, named in enumerate(lists):
        letters = frozenset(chr(ord(token) - _FIRST_TOKEN + ord("A")) for token in re.findall(_TOKEN, named))
        denied = denied or bool(_DENIES.search(gaps[index]) or _SUPPOSES.search(gaps[index]))
        after = gaps[index + 1] if index + 1 == len(lists) else _DENIES_THE_NEXT.sub("", gaps[index + 1])
        if denied or _DENIES.search(after):
            yield _Statement(letters, "denied")
        elif doubtful or len(letters) > 1:
            yield _Statement(letters, "open")
        else:
            affirmed = min(letters) in refusals or _affirms(gaps[index], after)
            yield _Statement(letters, "affirmed" if affirmed else "open")


def _may_retract(clause: str, question: str) -> bool:
    """Return whether a clause that names no option may retract an earlier choice."""
    explains = re.match(r"(?i)\W*(?:because|since|因为)", clause) or re.search(r"\b(?:others?)\b|其他", clause)
    denies = _DENIES.search(clause) and not explains
    return bool(_HAS_CONTRAST.search(clause) or names_another_owner(clause, question) or denies)


def _refusal_options(texts: Mapping[str, str]) -> list[str]:
    """Return the letters of the options that say that the answer is unknown."""
    return [letter for letter, text in texts.items() if _UNSURE.search(text)]


def competing_options(contrast: str, texts: Mapping[str, str], question: str, *, firm: bool) -> set[str]:
    """Return the options that a "but ..." clause puts forward against an earlier choice.

    If that choice is `firm`, a mention alone is not enough.
    """
    clause = _with_tokens(contrast, texts)
    refusals = _refusal_options(texts)
    return {
        letter
        for letters, stance in _statements(clause, False, question, refusals)
        if stance != "denied" and (not firm or _ALSO.search(clause) or (stance == "affirmed" and "only" not in clause))
        for letter in letters
    }


def stated_choice(reply: str, texts: Mapping[str, str], question: str) -> str | None:
    """Return the only option that a reply affirms, or the option that it concludes with after naming others."""
    choice, concluded, unsure = None, False, False
    rivals: set[str] = set()
    denied: set[str] = set()
    refusals = _refusal_options(texts)
    for sentence in _SENTENCE.split(_UNSPOKEN.sub("", _with_tokens(reply, texts))):
        supposed = _SUPPOSES.match(sentence.strip())
        for clause in _CLAUSE.split(sentence):
            found = list(_statements(clause, bool(supposed) or sentence.rstrip().endswith("?"), question, refusals))
            concludes, contrasts = bool(_CONCLUDES.search(clause)), _HAS_CONTRAST.search(clause)
            if not found and choice not in refusals:
                unsure = unsure or bool(_UNSURE.search(clause) or (choice and _may_retract(clause, question)))
            for letters, stance in found:
                if stance == "denied":
                    denied |= letters
                elif stance == "affirmed" and concludes and not concluded:
                    choice, concluded, unsure, rivals, denied = min(letters), True, False, set(), set()
                elif stance == "affirmed" and choice in (None, *letters):
                    choice, unsure = min(letters), unsure and not contrasts
                else:
                    rivals |= letters
    return None if unsure or rivals - {choice} or choice in denied else choice
