"""Finding where a reply mentions an option, and its stance on that option, in English or Chinese.

Each pattern sees only a short span around a letter, so that the time is linear in the reply's length.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

Stance = Literal["declared", "label", "leaning", "named", "doubted", "denied"]
"""declared: "Answer: B". label: "B. a dog". leaning: "so B". doubted: "B or C", "B?". denied: "not B"."""

_WINDOW = 160


def pattern(text: str) -> re.Pattern[str]:
    """Compile a case-insensitive pattern. Word boundaries are ASCII, since Chinese has no spaces around a letter."""
    return re.compile(text, re.IGNORECASE | re.ASCII)


# An option letter. It does not match in "T-shirt", "U.S.", "C++", "20°C" or "D03".
LETTER = r"(?<![\w°\\-])(?<!\w')(?<![A-Za-z]\.)[A-Z](?![\w+#\\]|['-]\w|\.[A-Za-z]\.)"
_JOINER = r"[)\]]? ?(?:,? ?(?:and/or|or|and|nor|或者?|还是|和|与) ?|[,/&、] ?| )(?:[Oo]ption |选项)?[(\[]?"
_LETTERS = re.compile(rf"{LETTER}(?:{_JOINER}(?!A (?!or |and |is |are )[a-z]){LETTER})*", re.ASCII)
_SENTENCE = pattern(r"[.!?;](?: |\Z)|[\n。]|[!?;](?=[^\x00-\x7f])")
_CLAUSE = pattern(r",|\s-+\s|\u2014|(?=\b(?:so|therefore|thus|hence|but)\b|所以|因此|但|而是)")
_TITLE = pattern(r"(?:\b(?:options?|choices?|letter)(?= )|选项)?[ (\[\"'「“]*\Z")

_ADVERB = r"(?:(?:most |very )?(?:likely|probably|clearly|definitely|certainly)|therefore|thus|actually|still|then)"
_ADJECTIVE = (
    r"(?:correct|right|best|final|short|closest|only|revised|corrected|selected|chosen|(?:most|more) \w+|likely)"
)
_NOUN = r"(?:answer|choice|option|letter|match|fit|guess|pick|selection|recommendation|conclusion)"
_IS = rf"(?: {_ADVERB})?(?: is|'s| (?:would|would have to|should|must|has to|seems to|appears to) be)(?: {_ADVERB})?"
_DECLARES = pattern(
    rf"(?:(?:\A|\b(?:the|my|so) )(?:{_ADJECTIVE} ){{0,3}}{_NOUN}"
    r"(?: here| to (?:the|this|your) question| (?:that best|based on|given|according to)(?: [\w']+){1,6}?)?"
    rf"(?:{_IS}| ?[:=-])|\A(?:answer|final answer|correction|(?:ans|verdict|mark|grade):|go(?:ing)? with)"
    r"|\bthe (?:right|correct|best) one is"
    r"|\bI(?:'d|'ll| would| will)?(?: have to)? (?:choose|pick|select|go with|go for|answer)"
    r"|\bI(?:'m| am) going with"
    r"|(?:答案|字母|回答|选择|(?:正确|最佳|最合适|最符合)的?(?:选项|是))(?:应该|应当|应|就)?[是为:\]]?"
    r"|\A(?:所以|因此)?选项[是为:]|(?:\A|[我应该故以此终改题])选)[ :]*\Z"
)
_LEANS = pattern(
    rf"(?:\b(?:so|therefore|thus|hence|I meant?|wait|on second thoughts?|{_ADVERB})|\b(?:it|that){_IS}"
    r"|\bI(?:'d| would)? (?:think|believe|guess|say|recommend)|\b(?:points?|corresponds?) to|\bwhich is"
    r"|\b(?:suggests?|indicates?|supports?|matches|means|leaves|leaving|owns|likely \w+s)"
    r"|\b(?:best|most likely) (?:\w+ ){0,4}is|最(?:可能|符合|合适).{0,8}是"
    r"|\A(?:based on|according to|根据).*:|\A(?:response|assistant|result|答):"
    r"|\A(?:所以|因此|但|而|那|我认为|我觉得)*(?:应该|应当|就)?[是为]|\A(?:所以|因此|故))[ :]*\Z"
)
_PRAISED = pattern(
    rf" (?:(?:is|seems|looks|would be|must be)(?: {_ADVERB})? (?:correct|right|best|"
    r"(?:the )?most (?:likely|plausible|probable|suitable|appropriate)"
    rf"|(?:the|my) (?:{_ADJECTIVE} ){{0,2}}(?:{_NOUN}|one|best))\b|(?:fits|matches) (?:the )?best"
    r"|is (?:the )?(?:most |best )?(?:supported|consistent)\b|makes the most sense"
    r"|(?:the|my) (?:best|correct|right|most \w+) (?:answer|choice|option)\b|best (?:fits|matches))"
    r"(?! (?:only )?if)| ?(?:选项|项)?(?:是|为|才是)?(?:正确|对的|最符合|最合适|最佳)"
)
_SUPPOSES = pattern(
    r"\b(?:if(?! I (?:had|have) to| forced)|whether|unless|suppose|assuming|might think)\b|如果|假如|假设|是否|若|虽然"
)
_NEGATES = pattern(
    r"\b(?:not|cannot|never|neither|nor|unlikely|doubt|wrong|incorrect|except|than|instead of|unlike|rules? out"
    r"|ruled out|eliminat\w+|exclud\w+)\b|n't\b|不|排除|[并而]非|没|无法|错误|除了"
)
_REJECTED = pattern(
    r" (?:(?:is|are|was|were|does|do|would|seems?|has|have|can)(?: (?:all|both|also|clearly|be))?"
    r"(?:n?'t| ?not| no| never| wrong| incorrect| false| unlikely| unsupported| irrelevant| less"
    r"| out| ruled out| eliminated| excluded)\b|lacks?\b|contradicts?\b)"
    r"|[ .:?(-]{1,4}(?:wrong|incorrect|false|no)(?:[.!,)\n]|\Z)"
    r"| ?(?:选项|项)?[都均也]?(?:是错|错|不[对正符是合]|没有|未|可以?排除)"
)
# A remark that only says that there is no evidence. With more words, such as "in the text", it explains a choice.
_NO_EVIDENCE = (
    r"(?:(?:it|this|there|the (?:\w+ )?(?:history|photos?))(?:'s| is| was| has| have| does| do| shows?)? ?)?"
    r"(?:no|not|never|n't) (?:mention|show|seen|support|evidence|sign|appear|correct)\w*"
    r"(?: of| for)?(?: one| it| this)?(?: anywhere| at all| in the history)?"
)
_DISMISSED = pattern(rf" ?[.:(\u2013\u2014-] ?{_NO_EVIDENCE}[.)]*\Z| ?[:-] (?=not? ){_NO_EVIDENCE}[.\n]")
# A remark that breaks off in a negation: "A. a cat: the history has no".
_BREAKS_OFF = pattern(
    rf"(?!.*\b(?:others?|rest|but)\b)(?=.*(?:\bno\b|{_NEGATES.pattern})).*(?:\b(?:no|not|never|the|an?|any|and|of)|n't)\Z"
)
_ALTERNATIVE = pattern(
    r"[ ,(]{0,3}(?:\?|/|or\b|或|还是)|吗|: I (?:do not|don't|cannot|can't)|, I can(?:not|'t) (?:tell|say)"
)
# Words that may follow a chosen letter. Before any other word, "A" is an article or the letter is a sentence's subject.
_CLOSES = pattern(
    r" ?(?:选?项 ?)?(?:\Z|[^\w \u4e00-\u9fff]|因为|吧|了)| (?:because|since|as|based|given|according|due|here|then"
    r"|instead|rather|and (?:the|this|here)|(?-i:The|This|Explanation|Reason|Evidence))\b"
)
_EXPLANATION = pattern(r"\. | ?[\u2013\u2014-] ?")
_ARTICLE = pattern(r" (?!(?:is|or|and|but|fits|seems|might|could|would|may|also|too)\b)\w")
_ENDS = pattern(r"[ .!。]*(?:\n|\Z)")


class Mention(NamedTuple):
    """One place in a reply that names one or more option letters."""

    letters: frozenset[str]
    stance: Stance
    start: int
    end: int
    opens: bool
    """Whether the mention opens the reply: only its own declaration, such as "Answer:", may come before it."""
    sentence: str
    """The words around the mention, in the same sentence."""


def _skip_option_text(after: str, texts: Mapping[str, str]) -> tuple[set[str], str]:
    """Return the letters of the options whose text follows a letter, and the text that comes after that."""
    rest = after.lstrip(" .:,-\u2013\u2014(\"'「“、。")
    for text in texts.values():
        if rest.startswith(text) and not (text[-1].isascii() and re.match(r"\w", rest[len(text) :], re.ASCII)):
            return {letter for letter in texts if texts[letter] == text}, rest[len(text) :].lstrip(")\"'」”")
    return set(), after


def _is_dismissed(after: str, option_text: str) -> bool:
    """Return whether the remark after a label rejects it. After a "yes" or a refusal, a negation only explains."""
    if option_text in ("yes", "no") or _NEGATES.search(option_text):
        return False
    remark = after.replace(option_text, "it") if option_text else after
    return bool(_DISMISSED.match(remark) or (len(after) < _WINDOW // 2 and _BREAKS_OFF.match(remark)))


def mentions(reply: str, texts: Mapping[str, str]) -> Iterator[Mention]:
    """Yield each mention of option letters in a reply.

    `texts` maps letters to option texts, longest text first. Option texts must be in lower case, both in `texts` and in
    `reply`.
    """
    longest = max(map(len, texts.values()), default=0)
    for match in _LETTERS.finditer(reply):
        start, end = match.span()
        letters = frozenset(re.findall(LETTER, match[0], re.ASCII))
        before = _TITLE.sub("", reply[max(0, start - _WINDOW) : start], count=1).rstrip(" ")
        if _NEGATES.search(option_text := texts.get(min(letters), "")):  # a "not" in the option's own text is no denial
            before = before.replace(option_text, "this")
        rest = reply[end : end + _WINDOW + longest].lstrip(")]\"'」”")
        quoted, after = _skip_option_text(rest, texts)
        if not quoted and re.match(r"\) [A-Z]", reply[end : end + 3]):  # "C) Bike" is "C. Bike"
            after = f".{after}"
        explains = _EXPLANATION.match(rest) and not _CLOSES.match(after) and not _ALTERNATIVE.match(after)
        if explains and (declares(before) or (_REJECTED.match(after) and not letters <= quoted)):
            quoted, after = set(), rest  # "The answer is D. A cat is never seen"
        looks_like_word = not quoted and _ARTICLE.match(after) and not _CLOSES.match(after)
        inside_sentence = re.search(r"[a-z,] \Z", reply[max(0, start - 2) : start])
        if looks_like_word and (letters == {"I"} or (letters == {"A"} and not inside_sentence)):
            continue
        # A declaration may end its line, with the letter on the next.
        sentence = _SENTENCE.split(re.sub(r"(:|\bis|[是为]|(?i:\banswer))\n\Z", r"\1", before))[-1]
        stance = _stance(before, sentence, after, bool(quoted), end + _WINDOW + longest >= len(reply))
        if stance == "named" and quoted and not start:  # "A. A cat sits at the edge"
            stance = "leaning"
        if stance == "label" and _is_dismissed(after, option_text):
            stance = "named"
        if stance not in ("named", "denied") and (len(letters) > 1 or (quoted and not letters <= quoted)):
            stance = "doubted"
        opens = start < _WINDOW and len(sentence) >= len(before.rstrip()) and (stance != "leaning" or not before)
        yield Mention(letters, stance, start, end, opens, sentence + " " + _SENTENCE.split(after)[0])


def is_hedged(words: str) -> bool:
    """Return whether the text that follows these words is negated or hypothetical."""
    sentence = _SENTENCE.split(words[-_WINDOW:])[-1]
    return bool(_SUPPOSES.search(sentence) or _NEGATES.search(_CLAUSE.split(sentence)[-1]))


def declares(words: str) -> bool:
    """Return whether these words declare the option that follows them as the answer."""
    sentence = _SENTENCE.split(words[-_WINDOW:].rstrip())[-1]
    return bool(_DECLARES.search(_CLAUSE.split(sentence)[-1].strip())) and not is_hedged(sentence)


def _stance(before: str, sentence: str, after: str, quoted: bool, last: bool) -> Stance:
    clause = _CLAUSE.split(sentence)[-1].strip(" -")
    if _SUPPOSES.search(sentence):
        return "named"
    negations = len(_NEGATES.findall(clause))
    if negations > 1 and re.search(r"rule out|排除", clause):  # "I cannot rule out B"
        return "doubted"
    if _REJECTED.match(after) or negations:
        return "denied"
    stance: Stance = "named"
    if _PRAISED.match(after):
        stance = "leaning"
    elif not _CLOSES.match(after) and not _ALTERNATIVE.match(after):
        return "named"
    elif _DECLARES.search(clause):
        stance = "declared"
    elif not sentence.strip(" -"):
        alone = not quoted and _ENDS.match(after) and (not before or before.endswith("\n"))
        stance = "declared" if alone else "label"
    elif _LEANS.search(clause) or (last and _ENDS.fullmatch(after) and not clause):
        stance = "leaning"
    return "doubted" if stance != "named" and _ALTERNATIVE.match(after) else stance
