"""Finding whom a clause is about. A statement about a person whom the question does not ask about selects no option."""

import re

from cueforge.evaluate.parsing.mentions import pattern

_USER_OR_EVIDENCE = (
    r"(?:user|person|speaker|i|you|we|he|she|they|it|evidence|history|conversation|chat|session|memory|memories"
    r"|context|photo|image|picture|audio|clip|recording|message|background|clue|cue|answer|option)s?"
)
_KNOWN = pattern(rf"\b{_USER_OR_EVIDENCE}\b")
_DETERMINER = r"\b(?:the|an?|his|her|their|my|your|(?!it's|that's|there's)\w+'s) "
_PLACE = pattern(rf"\b(?:in|of|on|at|from|with) (?:{_DETERMINER})+\w+\b(?! who\b)")
_LAST_NOUN_PHRASE = pattern(rf".*{_DETERMINER}([^,:]*)")
_BEFORE_THE_VERB = pattern(r"(?: (?:\w+ly|most|also|still|often|seems?|appears?|is|does|must|would))* *\Z")
_POINTS = pattern(r"(?:\w+ly )?(?:is|are|be|show|indicate|point|impl|reveal|confirm|match|fit|contain|include|feature)")
_POSSESSIVE = pattern(r"\b(?:his|her|their|\w+'s) ")
_OWNER = pattern(
    rf"{_DETERMINER}(\w+)'s|\b(someone|somebody) else|\bbelong\w* to (?:{_DETERMINER})+(\w+)\b(?!')"
    r"|\b(?:bought|buys|got|gave|gives) .{0,40}\b(?:for|to) (?:his|her|their|a) (\w+)"
    r"|(表[姐哥弟妹]|姐姐|哥哥|弟弟|妹妹|朋友|邻居|同事|室友|别人|老板|助手)"  # Chinese has no noun phrase marker
)


def _asked_about(noun: str, question: str) -> bool:
    return bool(pattern(rf"(?<!\w){re.escape(noun.removesuffix('s'))}s?(?!\w)").search(question))


def names_another_owner(clause: str, question: str) -> bool:
    """Return whether a clause names a third person as the owner, as in "his boss's" or "belongs to a friend"."""
    owners = ("".join(groups) for groups in _OWNER.findall(clause))
    return any(not _KNOWN.fullmatch(owner) and not _asked_about(owner, question) for owner in owners)


def subject_fits(words: str, verb: str, question: str) -> bool:
    """Return whether the words before a verb name the user, the evidence or what the question asks about.

    A subject with no article or possessive is a name or a pronoun. Any thing can be evidence: "the bell points to".
    """
    words = _PLACE.sub("", words)
    if not (phrase := _LAST_NOUN_PHRASE.fullmatch(words)):
        return words.strip().lower() != "assistant" or _asked_about("assistant", question)
    # In "her kids own", the plural noun has been taken for the verb.
    nouns = _BEFORE_THE_VERB.sub("", phrase[1]).split() or verb.split()[:1]
    if any(map(_KNOWN.match, nouns)) or _asked_about(nouns[-1], question):
        return True
    suggests = verb.startswith("suggest") and not _POSSESSIVE.search(words)
    return nouns[-1].lower() != "assistant" and bool(suggests or _POINTS.match(verb))
