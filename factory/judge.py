"""The second leak check: a model reads a dialogue for paraphrases and hints that no list of words would catch."""

import re
from collections.abc import Sequence

from cueforge.factory.catalogs import all_words
from cueforge.factory.plan import Plan
from cueforge.factory.prompts import Prompts, secret_names
from cueforge.models.protocols import Chat, ChatRequest
from cueforge.schemas.words import Words

_TRIES = 3


async def verdict(judge: Chat, plan: Plan, messages: Sequence[str]) -> str | None:
    """The reason to write the dialogue again, or None. A reply that is no verdict passes nothing."""
    if not (secrets := [topic for topic in plan.topics if not topic.explicit]):
        return None
    prompt = Prompts(plan.language).judge(secrets, messages)
    named = Words(*([*all_words(one.trait), *secret_names(one.trait)] for one in secrets))
    # A judge that can name only what the user says openly has found no secret.
    told = [(topic, topic.stated) for topic in plan.topics if topic.stated and not topic.rule]
    said_openly = Words(*([*topic.trait.words, *value.words, value.label] for topic, value in told))
    for attempt in range(_TRIES):
        request = ChatRequest(turns=prompt.turns, max_tokens=prompt.max_tokens, temperature=attempt / 2, seed=attempt)
        said = (await judge(request)).text
        if re.match(r"\W*none(?![a-z])", said.lower()):
            return None
        if named.find(said):
            return "judged_leak"
        if said_openly.find(said):
            return None
    return "judge_unclear"
