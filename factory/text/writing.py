"""Writing profiles, events, dialogues and question wording, one short text in each call. This suits a small model."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from cueforge.cluster.units import report_reply, together
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.planning.plan import OVERCLAIM, Plan, QuestionPlan, Remark, SessionPlan
from cueforge.factory.text.author import Dialogue, WritingError, profile_of
from cueforge.factory.text.checks import Checks
from cueforge.factory.text.judge import verdict
from cueforge.factory.text.prompts import Prompt, Prompts
from cueforge.models.protocols import Chat, ChatReply, ChatRequest, EmptyReply, Rejected
from cueforge.schemas.records.gold import Profile
from cueforge.schemas.words import Words

Check = Callable[[str], str | None]
# An event can lead to a dead end, so a session whose dialogue fails gets another event.
_EVENTS_PER_SESSION = 4
# After this many replies are cut at the token limit, give up: more attempts would likely be as long and costly.
_MAX_CUT_REPLIES = 2
_REMEMBERED_EVENTS = 5


@dataclass(frozen=True)
class Listener:
    """Callbacks that get each text as it is written, before the whole dialogue has passed its checks."""

    event: Callable[[str], None] = lambda text: None
    message: Callable[[int, str], None] = lambda index, text: None
    """Called with the round's index and the text of each user message."""


def _rounds_naming_facts(session: SessionPlan, messages: Sequence[str]) -> dict[str, tuple[int, ...]]:
    def rounds(words: Words) -> tuple[int, ...]:
        return tuple(dict.fromkeys(index // 2 for index, message in enumerate(messages) if words.find(message)))

    return {topic.trait.id: rounds(Words(topic.stated.words)) for topic in session.facts.values() if topic.stated}


class Writer:
    def __init__(self, chat: Chat, judge: Chat | None, plan: Plan, attempts: int, remade: Counter[str]) -> None:
        self._chat = chat
        self._judge = judge
        self._plan = plan
        self._attempts = attempts
        self._remade = remade
        self._prompts = Prompts(plan.language)
        self._checks = Checks(plan.language, plan.person)

    async def _write(
        self,
        what: str,
        at: str,
        prompt: Prompt,
        forbidden: Words,
        *checks: Check,
        tries: int = 0,
        max_cut: int | None = None,
    ) -> str:
        """Return the first reply that passes the checks and has no forbidden word, or raise WritingError."""
        cut = 0
        reason: str | None
        for attempt in range(tries or self._attempts):
            request = ChatRequest(
                turns=prompt.turns,
                max_tokens=prompt.max_tokens,
                temperature=min(1, round(0.6 + 0.1 * attempt, 1)),
                seed=self._plan.seed_at(what, at, attempt),
                stop=self._prompts.stop,
            )
            try:
                reply = await self._chat(request)
            except Rejected as error:  # the next attempt has another seed, and the next event other words
                reason, text = REJECTED, str(error)
                self._remade[reason] += 1
                continue
            except EmptyReply:
                reply = ChatReply(text="")
            text = self._checks.tidy(reply.text)
            reason = "cut" if reply.cut else self._failed_check(text, forbidden, checks)
            report_reply("write", reason and f"{reply.text[:200]!r} failed as {reason}")
            if reason is None:
                return text
            self._remade[reason] += 1
            if reply.cut:
                cut += 1
            if cut == max_cut:
                break
        raise WritingError(what, str(reason), text)

    def _failed_check(self, text: str, forbidden: Words, checks: Sequence[Check]) -> str | None:
        if forbidden.find(text):
            return "leak"
        return next(filter(None, (check(text) for check in checks)), None)

    async def profile(self) -> Profile:
        """Return the user's profile. It has no bio if the writer declines to write one."""
        person, bio = self._plan.person, None
        try:
            bio = await self._write("profile", "", self._prompts.bio(person), self._plan.forbidden(), self._checks.bio)
        except WritingError as failure:
            if failure.reason != REJECTED:
                raise
        return profile_of(person, bio)

    async def dialogue(self, session: SessionPlan, earlier: Sequence[str], listener: Listener) -> Dialogue:
        """Write a session's dialogue.

        `earlier` holds the events of this user's earlier sessions on the same subject.
        """
        talk = await self._talk(session, earlier, listener)
        messages = list(talk.messages)
        for index, remarks in session.remarks.items():
            messages[2 * index : 2 * index] = await self._remarks(session.round_id(index), remarks)
        return Dialogue(talk.event, tuple(messages), _rounds_naming_facts(session, messages))

    async def _remarks(self, at: str, remarks: Sequence[Remark]) -> tuple[str, str]:
        """Return the user's message and the assistant's reply for a round of remarks.

        The reply may not name anything that a question asks about, since it could get that wrong.
        """
        prompts, forbidden, tries = self._prompts, self._plan.forbidden(), _EVENTS_PER_SESSION * self._attempts

        async def write(turn: int, remark: Remark) -> str:
            check = partial(self._checks.remark, fact=remark.text, forbidden=forbidden)
            return await self._write("remark", f"{at}/{turn}", prompts.remark(remark.text), Words(), check, tries=tries)

        said = await together(map(write, range(len(remarks)), remarks))
        noted = await self._write("reply", at, prompts.noting(said[-1]), forbidden, self._checks.noting, tries=tries)
        return " ".join(said), noted

    async def _talk(self, session: SessionPlan, earlier: Sequence[str], listener: Listener, take: int = 1) -> Dialogue:
        """Write the event and the rounds that have no remark. After a failure, start again with a new event."""
        earlier, at = earlier[-_REMEMBERED_EVENTS:], f"{session.id}/{take}"
        prompt = self._prompts.event(self._plan.person, session, earlier)
        check = partial(self._checks.event, topic=session.topic, earlier=earlier)
        try:
            event = await self._write("event", at, prompt, self._plan.forbidden(session.topic), check)
            listener.event(event)
            messages: list[str] = []
            for index in session.talk:
                messages.append(await self._message(session, at, event, messages))
                listener.message(index, messages[-1])
                messages.append(await self._message(session, at, event, messages))
            if self._judge and (reason := await verdict(self._judge, self._plan, messages)):
                self._remade[reason] += 1
                raise WritingError("dialogue", reason, " ".join(messages))
        except WritingError:
            if take == _EVENTS_PER_SESSION:
                raise
            return await self._talk(session, earlier, listener, take + 1)
        return Dialogue(event, tuple(messages))

    async def _message(self, session: SessionPlan, at: str, event: str, messages: Sequence[str]) -> str:
        checks, prompts = self._checks, self._prompts
        turn, replying = divmod(len(messages), 2)
        round_, *later = session.talk[turn:]
        facts = [session.topic, *(topic for index, topic in session.asides.items() if index <= round_)]
        check: Check
        if replying:
            prompt = prompts.next_message(messages, not later)
            others, answered = [topic.other for topic in facts], bool(later) and later[0] not in session.asides
            check = partial(checks.reply, others=others, earlier=messages, to_be_answered=answered)
        elif aside := session.asides.get(round_):
            prompt, check = prompts.aside(aside), partial(checks.states, topic=aside)
        elif round_:
            prompt, check = prompts.next_message(messages, False), partial(checks.follow_up, earlier=messages)
        else:
            prompt = prompts.opening(session.topic, event)
            check = partial(checks.opening, topic=session.topic, happened=event)
        forbidden, keeps = self._plan.forbidden(*facts), partial(checks.keeps, facts=facts)
        return await self._write(
            "message", f"{at}/{len(messages)}", prompt, forbidden, check, keeps, max_cut=_MAX_CUT_REPLIES
        )

    async def question(self, question: QuestionPlan) -> str:
        """Return a question's reworded stem.

        The writer sees only the stem, never the options or the answer. The check allows no new content word.
        """
        plan, topic, stem = self._plan, question.topic, question.stem
        groups = [[word for value in other.trait.values for word in value.words] for other in plan.topics]
        forbidden = Words(*(words for words in groups if not Words(words).find(stem)))
        check = partial(self._checks.rewording, stem=stem, other=topic.other)
        try:
            text = await self._write("question", question.id, self._prompts.rewording(stem), forbidden, check, tries=1)
        except WritingError:  # a model that changes a stem's meaning once tends to do it again
            text = await self._write("wording", question.id, self._prompts.proofreading(stem), forbidden, check)
        if topic.group and topic.group.subtype == OVERCLAIM:
            return language_pack(plan.language).in_words.format(name=plan.person.called, question=text)
        return text
