"""Checks of a text's form and of its speaker's role. They reject faults, never a style."""

import re
from collections.abc import Iterable, Sequence

from cueforge.factory.catalog.language import language_pack
from cueforge.factory.planning.plan import Person
from cueforge.schemas.base import Language
from cueforge.schemas.words import Words, content_words, length, tokens

# Maps Chinese and typographic punctuation to ASCII.
_MARKS = str.maketrans(
    {"\u3002": ". ", "\uff01": "! ", "\uff1f": "? ", "\uff1b": "; ", "\uff0c": ", ", "\uff1a": ": "}
    | {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"'}
    | {"\uff08": "(", "\uff09": ")", "\u3010": "[", "\u3011": "]"}
)
_STRAY_MARKS = r"[*\[\]{}<>#|]"
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
# Words that are not the speaker's own: in quotation marks, in italics or in a block quote.
_QUOTED = re.compile(r"""\"[^"]*"|(?<!\w)'\w.*?'(?!\w)|(?<!\*)\*\w[^*\n]*\*|^>.*""", re.MULTILINE)
# [Name], {name} and <name>, and a chat template's tokens. A Markdown link and a heart, <3, do not match.
_PLACEHOLDER = re.compile(r"\[[^\W\d][^\[\]\n]*\](?!\()|\{ ?[\"\w][^{}\n]*\}|<[|/]?[^\W\d][^<>@\n]{0,40}>")


def plain(text: str) -> str:
    """Return the text with ASCII punctuation, and no space around it."""
    return text.translate(_MARKS).strip()


def without(text: str, phrases: Iterable[str | None], flags: int = re.IGNORECASE) -> str:
    """Return the plain text with a neutral word in place of each of these phrases."""
    text = plain(text)
    for phrase in sorted(map(plain, filter(None, phrases)), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z0-9]){re.escape(phrase)}(?![A-Za-z0-9])", "x", text, flags=flags)
    return text


def ends_a_sentence(text: str) -> bool:
    return bool(re.search(r"[.!?] ?[\"')]?$", plain(text)))


def _matches(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


def _unquoted(text: str) -> str:
    return _QUOTED.sub('""', _CODE.sub("``", plain(text)))


class FormChecks:
    """The checks of form and role for one user. Each returns the reason for a rewrite, or None if the text passes.

    Words from the persona, as in "AI researcher" or "C# developer", never fail a check.
    """

    def __init__(self, language: Language, person: Person) -> None:
        self._pack = language_pack(language)
        self._person = person
        own = [field for field in (person.occupation, person.temperament, person.description) if field]
        self._about = " ; ".join(own)
        marked = [word for word in re.findall(r"[^\s,.;:()/]+", self._about) if re.search(_STRAY_MARKS, word)]
        self._own_phrases = [*own, *(word for word in marked if tokens(word))]
        self._out_of_role = Words(phrase for phrase in self._pack.out_of_role if not self._is_own(phrase))
        self._speakers = f"{self._pack.labels['user']}|{self._pack.labels['assistant']}"
        self._fields = "|".join(self._pack.labels.values())

    def _is_own(self, phrase: str) -> bool:
        return bool(Words([phrase, " ".join(content_words(phrase))]).find(self._about))

    def _without_own(self, text: str) -> str:
        """Return the text without the persona's name and the phrases that it copies from the persona."""
        return without(without(text, self._own_phrases), [self._person.called], re.NOFLAG)

    def tidy(self, text: str) -> str:
        """Return the text as one line, without the speaker label or quotation marks that a model may add."""
        line = re.sub(rf"^({self._speakers})[:\uff1a]\s*", "", " ".join(text.split()))
        return line[1:-1] if re.fullmatch(r'"[^"]*"', plain(line)) else line

    def form(self, text: str) -> str | None:
        """Check a bio, an event or a question: it is a whole sentence, with no markup and no word about the chat."""
        if length(text) < 3:
            return "too_short"
        rest = self._without_own(text)
        if not ends_a_sentence(text) or re.search(rf"{_STRAY_MARKS}|\b({self._fields}):", rest):
            return "malformed"
        as_a_model = Words(self._pack.out_of_role).find(rest) and _matches(self._pack.as_assistant, rest)
        return "out_of_role" if as_a_model or self._out_of_role.find(rest) else None

    def user_turn(self, text: str) -> str | None:
        """Check that a text is one whole turn, whose user neither acts as the assistant nor addresses themselves."""
        if fault := self._turn(text):
            return fault
        said = _unquoted(text)
        if _matches(self._pack.as_assistant, self._without_own(said)) or self._calls(said, self._person.called):
            return "speaks_as_assistant"
        return None

    def assistant_turn(self, text: str, others: Sequence[str]) -> str | None:
        """Check that a text is one whole turn, whose assistant claims no human life and misnames nobody.

        `others` are the names of the people and pets in the user's life, by which the user may not be addressed.
        """
        if fault := self._turn(text):
            return fault
        if re.fullmatch(r".*[\w:]", plain(text)):  # only a list or a draft, which has several lines, may end so
            return "unfinished"
        said = _unquoted(text)
        if _matches(self._pack.assistants_life, self._without_own(said)):
            return "claims_human_life"
        wrong = (other for other in others if other and other != self._person.called)
        return "wrong_name" if any(self._calls(said, other) for other in wrong) else None

    def _turn(self, text: str) -> str | None:
        """Check the form of either speaker's turn."""
        prose = _CODE.sub("``", plain(text))
        if not re.search(r"[^\s.\u2026\"'*_-]", prose):
            return "empty"
        if self._has_label(prose):
            return "speaker_label"
        rest = self._without_own(prose)
        if _PLACEHOLDER.search(rest):
            return "placeholder"
        if _matches(self._pack.stage_direction, rest):
            return "stage_direction"
        return "unfinished" if re.search(rf"(?:[,;\u3001]|\(\w[^()]*\w|{self._pack.dangling})$", rest) else None

    def _has_label(self, text: str) -> bool:
        """Return whether a speaker's label occurs anywhere, or a prompt's label or the user's name opens a sentence."""
        speakers, name = f"{self._speakers}|{self._speakers.upper()}", re.escape(self._person.called)
        return bool(re.search(rf"(?<!\w)({speakers})\**:|(^|[.!?] )({self._fields}):|(^|\n|[.!?] )\**{name}\**:", text))

    def _calls(self, text: str, name: str) -> bool:
        """Return whether the text addresses its reader by this name."""
        pattern = self._pack.addressing.replace("{name}", f"(?-i:{re.escape(name)})")
        return name in text and _matches(pattern, text)
