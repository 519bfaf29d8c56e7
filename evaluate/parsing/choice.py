"""Parsing the chosen option from a reply. An ambiguous reply gives no choice: the parser never guesses."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise

from cueforge.evaluate.parsing.mentions import Mention, declares, is_hedged, mentions
from cueforge.evaluate.parsing.statements import YES_OR_NO, competing_options, stated_choice
from cueforge.schemas.records.history import Option

_FLAGS = re.IGNORECASE | re.ASCII
_MARKUP = re.compile(
    r"```(?:json|text)?|[*`$]|\b_+|(?<!_)_+\b|^[#>]+|\\(?:textbf|text|mathrm|mathbf)|\\[()\[\]]"
    r"|</?(?:b|i|u|p|em|strong|br)>|~~[^~\n]{1,200}~~"
    r"|[\ufeff\u200b\u200d\u2060\ufe0f]",  # zero-width characters
    re.M,
)
_ARROW = re.compile(r" ?(?:[→⇒➡]|[-=]>)")
_EMOJI = re.compile("[•\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
_TICKS, _CROSSES = tuple("✅✔✓☑"), tuple("❌✗✘✖🚫")
_LABEL = re.compile(r"(?:Option )?\(?[A-Z](?:[.):]|\Z)")
_TAGGED = re.compile(r"\\boxed\{+([^{}]{1,200})\}+|<(?:final_)?answer>([^<]{1,200})</(?:final_)?answer>", _FLAGS)
_KEY = re.compile(
    r"(?:(?:final|correct|best|selected|chosen)[ _]?)?(?:answer|choice|option|letter)(?:[ _]?letter)?"
    r"|答案|选项|选择",
    _FLAGS,
)
_VAGUE_KEY = re.compile("response|result|output|prediction|mark|verdict|grade", _FLAGS)
_UNCLOSED_JSON = re.compile(rf"""\A\{{\s?["'](?:{_KEY.pattern})["'] ?: ?""", _FLAGS)  # or a Python dict
_ERROR_MESSAGE = re.compile(r"\W{0,3}(?:\w{0,30} ?(?:error|exception)\b|traceback|错误:|请求失败)", _FLAGS)
_LOWER_CASE_LETTER = re.compile(
    r"(?:(?<=answer is )|(?<=answer: )|(?<=answer:)|(?<=option )|(?<=[是为选项案])|(?<=答案:)|(?<=answer:\n))"
    r"\(?[a-z](?=[).。]?(?:\n|\Z)|[).] )|\A\(?[a-z](?=\)|[.。]?(?:\n|\Z)|\. )",
    _FLAGS,
)
_RETRACTS = re.compile(
    r"(?:[.!?,;\n。(\u2014-] ?|\bbut |\boh |\bno )(?:wait(?=[,.!: ]*(?:\Z|[^\w ]|no\b))|actually,|sorry[,.]"
    r"|oops|hmm+, no\b|I meant?\b|scratch that|on second thought|on reflection|let me (?:reconsider|correct)"
    r"|correction|that(?:'s| is) (?:wrong|not right|not it)|I was wrong|不对|不,|等等|等一下|更正|抱歉|改为|改选)",
    _FLAGS,
)
_REVISES = re.compile(r"\bfinal (?:answer|choice)|\bactually\b|[.!?,\n] ?no[,:]|最终(?:答案|选择)|[。,]不,", _FLAGS)
_HESITATES = re.compile(
    r"\b(?:or|also|too|either|both|equally|another|alternatively|possibl[ey]|plausible|maybe|perhaps|might|could|may"
    r"|but|however|though|although|better|instead)\b|或|也|可能|但|不过|更",
    _FLAGS,
)
_EXPLAINS = re.compile(r"[.!;\n。]|\b(?:because|since|while|whereas)\b|因为", _FLAGS)
_CONTRAST = re.compile(r"(?:\b(?:but|however)\b|但|不过)[^.!;\n。]*", _FLAGS)
_PUNCTUATION = " .!。\"'()[]「」“”"


def plain_text(text: str) -> str:
    """Return the text with full-width letters as ASCII, single spaces, and no markup, emoji or empty lines."""
    text = _MARKUP.sub("", unicodedata.normalize("NFKC", text).replace("\u2019", "'"))
    lines = _ARROW.sub(":", text).replace("【", "[").replace("】", "]").splitlines()
    return "\n".join(filter(None, map(_without_emoji, lines)))


def _without_emoji(line: str) -> str:
    """Return a line with words in place of a tick or a cross that marks its option."""
    words = " ".join(_EMOJI.sub(" ", line).split())
    label, ends = words.lstrip("- "), line.strip(" -")
    if label and (ends.startswith(_CROSSES) or ends.endswith(_CROSSES)):
        is_verdict = re.match(r"(?:b\W+)?(?:no|not|wrong|incorrect)\b", label, _FLAGS)
        return words if is_verdict else f"Not {label}"
    ticked = ends.startswith(_TICKS) or ends.endswith(_TICKS)
    return f"Answer: {label}" if ticked and _LABEL.match(label) else words


def _json_answers(text: str) -> list[object] | None:
    """Return the values that a JSON reply gives as its answer, or None if the reply is not a JSON object or list."""
    try:
        document = json.loads(text, object_pairs_hook=tuple)  # a key may appear twice
    except (ValueError, RecursionError):
        return None
    if not isinstance(document, tuple):
        return document if isinstance(document, list) else None
    pairs: list[tuple[str, object]] = []
    for key, value in document:
        pairs += value if isinstance(value, tuple) else [(key, value)]  # a nested object counts too
    named = [value for key, value in pairs if _KEY.fullmatch(key)]
    return named or [value for key, value in pairs if _VAGUE_KEY.fullmatch(key)]


def read_choice(reply: str, options: Sequence[Option], question: str = "") -> str | None:
    """Return the letter of the option that the whole reply chooses, or None if the choice is unclear."""
    if not (text := plain_text(reply)):
        return None
    texts = {option.letter: plain_text(option.text or "").lower().strip(_PUNCTUATION) for option in options}
    texts = {letter: texts[letter] for letter in sorted(texts, key=lambda letter: -len(texts[letter])) if texts[letter]}
    inner = text[text.find("{") : text.rfind("}") + 1]
    if (fields := _json_answers(inner) or _json_answers(text)) is not None:
        found = {
            _read_prose(plain_text(field), texts, question) if isinstance(field, str) else None for field in fields
        }
        choice = found.pop() if len(found) == 1 else None
        if choice and inner and (after := text.rpartition(inner)[2].strip()):  # later text may retract the choice
            choice = _read_prose(f"Answer: {choice}\n{after}", texts, question)
    else:
        text = _UNCLOSED_JSON.sub("Answer: ", text)
        choice = _read_prose(plain_text(_TAGGED.sub(_untagged, text)), texts, question)
    return choice if any(option.letter == choice for option in options) else None


def _untagged(match: re.Match[str]) -> str:
    """Return a boxed or tagged answer as an "Answer:" line, unless the words around it express doubt."""
    text, inside = match.string, match[1] or match[2]
    doubtful = is_hedged(text[max(0, match.start() - 200) : match.start()]) or text.startswith("?", match.end())
    return inside if doubtful else f"\nAnswer: {inside}\n"


def _read_prose(text: str, texts: Mapping[str, str], question: str) -> str | None:
    """Return the letter that plain text chooses, or None. `texts` has the options' texts by letter."""
    if re.fullmatch(r"[A-Z]", bare := text.strip(_PUNCTUATION)):
        return bare
    if (whole := bare.lower()) in texts.values():
        owners = [letter for letter, option_text in texts.items() if option_text == whole]
        return owners[0] if len(owners) == 1 else None
    if _ERROR_MESSAGE.match(text):
        return None
    text = _normalise_options(_LOWER_CASE_LETTER.sub(lambda match: match[0].upper(), text), texts)
    named = _without_listing(list(mentions(text, texts)), text)
    claims = [mention for mention in named if mention.stance in ("declared", "label", "leaning", "doubted")]
    if not claims:
        choice = stated_choice(text, texts, question)
        return choice if choice and not _RETRACTS.search(text) and not _is_disputed(choice, named) else None
    last = claims[-1]
    if last.stance == "doubted" or _RETRACTS.search(text, last.end):
        return None
    for clause in _CONTRAST.findall(text, last.end):
        if competing_options(clause, texts, question, firm=last.stance != "leaning") - last.letters:
            return None
    if not all(_is_superseded(earlier, later, text) for earlier, later in pairwise(claims)):
        return None
    if any(_casts_doubt(mention, last, text) for mention in named if mention.start > last.start):
        return None
    return min(last.letters)


def _is_disputed(choice: str, named: Sequence[Mention]) -> bool:
    """Return whether the reply's last mention of a letter denies `choice`, or leaves another option possible."""
    if not named:
        return False
    last = named[-1]
    if last.stance == "denied":
        return choice in last.letters
    return last.letters != {choice} and bool(_HESITATES.search(last.sentence))


def _normalise_options(text: str, texts: Mapping[str, str]) -> str:
    """Return the text with the options' texts in lower case, so that "vitamin C" names no letter.

    Where the reply declares an option's text as its answer, that option's letter is put in front.
    """
    words = [option_text for option_text in texts.values() if not re.fullmatch(r"[a-z]", option_text)]
    if not words:
        return text

    def normalised(match: re.Match[str]) -> str:
        option_text = match[0].lower()
        owners = [letter for letter in texts if texts[letter] == option_text]
        start, end = match.span()
        closed = re.match(r"[\"'」”]?(?:[.,!。\n]|\Z| because\b| or\b)", text[end : end + 10])
        pauses = re.match(r"[.,!:;\n]| ?[\u2013\u2014-] ?", text[end : end + 3])
        opens = not start and option_text in YES_OR_NO and pauses
        declared = opens or (closed and declares(text[max(0, start - 200) : start].rstrip("\"'「“")))
        return f"{' or '.join(owners)}. {option_text}" if declared and owners else option_text

    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", normalised, text, flags=_FLAGS)


def _without_listing(named: list[Mention], text: str) -> list[Mention]:
    """Return the mentions, with the labels that make no choice changed to the stance `named`.

    Those are labels that list the options in turn, and a lone label that begins a remark in the middle of the reply.
    """
    labels = [mention for mention in named if mention.stance != "declared" and _starts_sentence(mention, text)]
    listing = [mention.letters for mention in labels[:2]] == [{"A"}, {"B"}]
    listing = listing and not (len(labels) == 2 and _RETRACTS.search(text, labels[0].end, labels[1].start))
    return [
        mention._replace(stance="named")
        if mention.stance == "label" and (listing or not (mention.opens or mention.sentence.isspace()))
        else mention
        for mention in named
    ]


def _starts_sentence(mention: Mention, text: str) -> bool:
    before = text[max(0, mention.start - 14) : mention.start]
    return bool(re.search(r"(?:\A|\n|[.;。] ?)[-( ]{0,3}(?:Option )?\Z", before))


def _is_superseded(earlier: Mention, later: Mention, text: str) -> bool:
    """Return whether a later claim repeats an earlier one, is firmer than it, or corrects it."""
    if earlier.letters == later.letters:
        return True
    if (earlier.stance, later.stance) in (("leaning", "declared"), ("doubted", "declared"), ("doubted", "leaning")):
        return True
    return any(pattern.search(text, earlier.end, later.start) for pattern in (_RETRACTS, _REVISES))


def _casts_doubt(later: Mention, choice: Mention, text: str) -> bool:
    """Return whether a mention after the choice denies the choice, or leaves another option possible."""
    if later.stance == "denied":
        return bool(later.letters & choice.letters)
    if later.letters == choice.letters:
        return False
    explains = choice.stance == "declared" and _EXPLAINS.search(text, choice.end, min(later.start, choice.end + 400))
    return not explains or bool(_HESITATES.search(later.sentence))
