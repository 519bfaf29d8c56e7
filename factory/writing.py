"""Profiles, events, dialogues and question wording, from a model. The writer has only the plan."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cueforge.factory import checks, prompts
from cueforge.factory.plan import Plan, QuestionPlan, SessionPlan
from cueforge.factory.prompts import Prompt
from cueforge.factory.seeds import seed_for
from cueforge.factory.words import Words
from cueforge.models.protocols import Chat, ChatRequest
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.gold import Profile

# An event can lead to a dead end, so a session whose dialogue fails gets another event.
_TAKES = 3
# A message that overruns this often was asked for a lecture, and more attempts would only cost the most.
_OVERRUNS = 2


class Unwritable(CueforgeError):
    """No attempt passed the checks. There is no canned text to fall back on."""

    def __init__(self, what: str, reason: str, text: str) -> None:
        super().__init__(f"no {what} passed the checks; the last failed as {reason}: {text!r}")
        self.reason = reason


@dataclass(frozen=True)
class Dialogue:
    event: str
    messages: tuple[str, ...]
    """The user's and the assistant's, in turn."""


class Writer:
    def __init__(self, chat: Chat, plan: Plan, attempts: int, remade: Counter[str]) -> None:
        self._chat = chat
        self._plan = plan
        self._attempts = attempts
        self._remade = remade

    async def _write(
        self, what: str, at: str, prompt: Prompt, forbidden: Words, check: Callable[[str], str | None]
    ) -> str:
        overruns = 0
        for attempt in range(self._attempts):
            request = ChatRequest(
                turns=prompt.turns,
                max_tokens=prompt.max_tokens,
                temperature=min(1, round(0.6 + 0.1 * attempt, 1)),
                seed=seed_for(self._plan.seed, self._plan.user, what, at, attempt),
                stop=("\nUser", "\nAssistant"),
            )
            reply = await self._chat(request)
            text = checks.tidy(reply.text)
            reason = "cut" if reply.cut else "leak" if forbidden.find(text) else checks.form(text) or check(text)
            if reason is None:
                return text
            self._remade[reason] += 1
            overruns += reply.cut
            if what == "message" and overruns == _OVERRUNS:
                break
        raise Unwritable(what, str(reason), text)

    async def profile(self) -> Profile:
        person = self._plan.person
        check = partial(checks.bio, person=person)
        bio = await self._write("profile", "", prompts.bio(person), self._plan.forbidden(), check)
        return Profile(
            name=person.name,
            age=person.age,
            gender=person.gender,
            occupation=person.occupation,
            bio=bio,
            voice=person.voice,
        )

    async def dialogue(self, session: SessionPlan, on_message: Callable[[], None], take: int = 1) -> Dialogue:
        person, topic, forbidden = self._plan.person, session.topic, self._plan.forbidden(session.topic)
        at = f"{session.id}/{take}"
        messages: list[str] = []
        try:
            check = partial(checks.event, person=person, topic=topic)
            event = await self._write("event", at, prompts.event(person, session), forbidden, check)
            for index in range(2 * session.rounds):
                last = index == 2 * session.rounds - 1
                prompt = prompts.next_message(messages, last) if index else prompts.opening(topic.fact, event)
                if index == 0:
                    check = partial(checks.opening, person=person, topic=topic, happened=event)
                elif index % 2:
                    check = partial(checks.reply, topic=topic, earlier=messages, last=last)
                else:
                    check = partial(checks.follow_up, person=person, topic=topic, earlier=messages)
                messages.append(await self._write("message", f"{at}/{index}", prompt, forbidden, check))
                on_message()
        except Unwritable:
            if take == _TAKES:
                raise
            return await self.dialogue(session, on_message, take + 1)
        return Dialogue(event, tuple(messages))

    async def question(self, question: QuestionPlan) -> str:
        """The writer sees the stem alone, never the options or the answer."""
        plan = self._plan
        words = [word for topic in plan.topics for value in topic.trait.values for word in value.words]
        words += [value.label for value in question.topic.trait.values]
        forbidden = Words(word for word in words if not Words([word]).find(question.stem))
        names = [plan.person.first_name, question.topic.other]
        check = partial(checks.rewording, stem=question.stem, names=names)
        return await self._write("question", question.id, prompts.rewording(question.stem), forbidden, check)
