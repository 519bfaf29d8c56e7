"""The second leak check: a model reads a dialogue for paraphrases and hints that no list of words would catch."""

import re
from collections.abc import Sequence

from cueforge.factory.plan import Plan
from cueforge.factory.prompts import Prompts
from cueforge.models.protocols import Chat, ChatRequest

_TRIES = 3


async def verdict(judge: Chat, plan: Plan, messages: Sequence[str]) -> str | None:
    """The reason to write the dialogue again, or None. A reply that is no verdict passes nothing."""
    if not (secrets := [topic for topic in plan.topics if not topic.explicit]):
        return None
    prompt = Prompts(plan.language).judge(secrets, messages)
    for attempt in range(_TRIES):
        request = ChatRequest(
            turns=prompt.turns,
            max_tokens=prompt.max_tokens,
            temperature=0.3 * attempt,
            seed=attempt,
            choices=("Yes", "No"),
        )
        if said := re.match(r"\W*(yes|no)(?![a-z])", (await judge(request)).text.lower()):
            return "judged_leak" if said[1] == "yes" else None
    return "judge_unclear"
