"""The second leak check: a model reads a dialogue for paraphrases and hints that no list of words would catch."""

import re
from collections.abc import Sequence

from cueforge.cluster.units import report_reply
from cueforge.cluster.whole_replies import whole_reply
from cueforge.factory.catalog.loading import all_words
from cueforge.factory.planning.plan import Plan
from cueforge.factory.text.prompts import Prompts, secret_names
from cueforge.models.protocols import Chat, ChatReply, ChatRequest, EmptyReply, Rejected
from cueforge.schemas.words import Words

_TRIES = 3
_LARGER_LIMITS = (2048,)  # kept low, so that an endless reply still fits a small model's context
_CLAUSE = re.compile(r"[.!?;:\n。\uff01\uff1b\uff1a]|\b(?:but|however|though|although|except|yet)\b|但|不过|除了")
_NEGATION = re.compile(r"\b(?:no|not|none|nothing|neither|never|unrelated)\b|n['\u2019]t\b|没有|未|不涉及|无")
_NONE = re.compile(
    r"(?:\A|\n|\b(?:answer|verdict|reply|topic)(?: is\b|\W?:)|(?:答案|回复|结论)[是为:\uff1a])\W{0,9}none(?![a-z])"
    r"|\A\W*(?:no|nothing|n/a|无|没有)\W*\Z|\b(?:no|none of the) (?:hints? (?:at|of) |any |a )*(?:secret|topics?\b)"
    r"|(?:\b(?:does|do|did) not|n['\u2019]t) (?:name|mention|hint|reveal|contain|refer|see|find)[^.]{0,40}"
    r"\b(?:any|secret)|(?:没有|未|不涉及)[^。]{0,12}保密话题"
)
_DOUBT = re.compile(
    r"\b(?:but|however|though|although|except|maybe|perhaps|might|possibly|unsure|not sure|cannot|can['\u2019]t"
    r"|sorry|unable|whether)\b|但|不过|除了|可能|不确定|无法|抱歉"
)
_ACCUSES = re.compile(r"\b(?:hint|secret|impl[iy]|suggest)|暗示|保密")


def _leaks(reply: str, secret: Words, said_openly: Words) -> bool | None:
    """Return whether a judge's reply says that a secret leaks, or None if that is not clear."""
    text = reply.lower()
    affirmed = ". ".join(_NEGATION.split(clause, maxsplit=1)[0] for clause in _CLAUSE.split(text))
    if secret.find(affirmed):
        return None if _NONE.search(text) and not _DOUBT.search(text) else True
    if _DOUBT.search(text):
        return None
    # If the reply names only what the user says openly, the judge found no secret.
    harmless = said_openly.find(text) and not secret.find(text) and not _ACCUSES.search(text)
    return False if harmless or _NONE.search(text) else None


async def verdict(judge: Chat, plan: Plan, messages: Sequence[str]) -> str | None:
    """Return the reason to rewrite the dialogue, or None if it passes. Without a clear verdict, it does not pass."""
    if not (secrets := plan.secrets):
        return None
    prompt = Prompts(plan.language).judge(secrets, messages)
    secret = Words(*([*all_words(trait), *secret_names(trait)] for trait in secrets))
    told = [(topic, topic.stated) for topic in plan.topics if topic.stated and not topic.rule]
    said_openly = Words(*([*topic.trait.words, *value.words, value.label] for topic, value in told))
    for attempt in range(_TRIES):
        request = ChatRequest(turns=prompt.turns, max_tokens=prompt.max_tokens, temperature=attempt / 2, seed=attempt)
        try:
            reply = await whole_reply(judge, request, limits=_LARGER_LIMITS)
        except Rejected:
            return "judge_declined"
        except EmptyReply:
            reply = ChatReply(text="")
        leaks = None if reply.cut else _leaks(reply.text, secret, said_openly)
        report_reply("judge", f"no whole verdict is in {reply.text[:200]!r}" if leaks is None else None)
        if leaks is not None:
            return "judged_leak" if leaks else None
    return "judge_cut" if reply.cut else "judge_unclear"
