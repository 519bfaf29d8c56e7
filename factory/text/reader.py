"""The check on meaning: a fact counts as stated if a reader, given that session alone, answers its question rightly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from cueforge.cluster.units import report_reply
from cueforge.cluster.whole_replies import whole_reply
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.planning.plan import Plan, SessionPlan
from cueforge.factory.text.drafting import Fault, read_record
from cueforge.models.protocols import Chat, ChatRequest, EmptyReply, Rejected, Turn
from cueforge.schemas.base import Record

_INSTRUCTION = """\
Read a chat, and answer each question about it. Go only by what the user says or plainly implies, and do not guess.
For each question give its "number", the letter of the best "option", and "rounds": every round that would by itself \
be enough for that answer. Reply with JSON alone: "answers", a list with one entry for each question."""
_STATEMENT = 'Does the user say this, in these or other words: "{}"?'
_STATEMENT_OPTIONS = ("no", "yes, with the same details", "only with other details, or takes it back")
_TOKENS_PER_QUESTION = 100
_TRIES = 2


class Answer(Record):
    number: int
    option: str
    rounds: tuple[int, ...]


class Answers(Record):
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class _Question:
    text: str
    options: Sequence[str]
    right: int
    fault: Fault
    """The fault of a session about which the reader is wrong."""
    round: int | None = None
    """The round that must be enough for the answer."""
    trait: str | None = None
    """The trait whose evidence the reader's rounds are."""


def _statement(text: str, index: int, trait: str | None = None) -> _Question:
    fault = Fault("fact_not_stated", f'A reader of round {index + 1} did not find that the user says: "{text}".')
    return _Question(_STATEMENT.format(text), _STATEMENT_OPTIONS, 1, fault, index, trait)


def _questions(plan: Plan, session: SessionPlan) -> Iterator[_Question]:
    for index, topic in session.facts.items():
        options = [*(option.label for option in topic.options), language_pack(plan.language).not_said]
        text = topic.asked(plan.person.called)
        if topic.unanswerable:
            fault = Fault("lure_spoiled", f'The chat must leave this open, but a reader found an answer: "{text}"')
            yield _Question(text, options, len(topic.options), fault)
            yield _statement(topic.fact, index, topic.trait.id)
        else:
            fault = Fault("fact_not_stated", f'A reader of round {index + 1} alone could not tell: "{topic.fact}".')
            yield _Question(text, options, topic.options.index(topic.stated), fault, index, topic.trait.id)
    for index, remarks in session.remarks.items():
        yield from (_statement(remark.text, index) for remark in remarks)


def _prompt(name: str, messages: Sequence[str], questions: Sequence[_Question]) -> tuple[Turn, ...]:
    lines = []
    for number, (said, answered) in enumerate(zip(messages[::2], messages[1::2], strict=True), 1):
        lines += [f"Round {number}", f"User ({name}): {said}", f"Assistant: {answered}"]
    for number, question in enumerate(questions, 1):
        lines += ["", f"Question {number}: {question.text}"]
        lines += [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, question.options, strict=False)]
    return Turn(role="system", text=_INSTRUCTION), Turn(role="user", text="\n".join(lines))


def _answers(text: str, count: int) -> list[Answer] | None:
    """Return a reply's answers in order, or None unless it has exactly one for each question."""
    record = read_record(Answers, text)
    answers = [] if isinstance(record, list) else sorted(record.answers, key=lambda answer: answer.number)
    return answers if [answer.number for answer in answers] == list(range(1, count + 1)) else None


async def _ask(reader: Chat, turns: tuple[Turn, ...], count: int) -> list[Answer] | Fault:
    for attempt in range(_TRIES):
        request = ChatRequest(
            turns=turns,
            max_tokens=_TOKENS_PER_QUESTION * (count + 1),
            temperature=attempt / 2,
            seed=attempt,
            json_schema=Answers.model_json_schema(),
        )
        try:
            reply = await whole_reply(reader, request)
        except Rejected:
            return Fault("reader_declined", "A reader declined to read the chat. Keep it harmless.")
        except EmptyReply:
            continue
        answers = None if reply.cut else _answers(reply.text, count)
        report_reply("judge", None if answers else f"no whole set of answers is in {reply.text[:200]!r}")
        if answers:
            return answers
    return Fault("reader_unclear", "A reader could not answer questions about the chat. State the facts more plainly.")


async def read(
    reader: Chat, plan: Plan, session: SessionPlan, messages: Sequence[str]
) -> tuple[dict[str, tuple[int, ...]], list[Fault]]:
    """Return the rounds in which the reader found each fact, by trait, and the session's faults."""
    questions = list(_questions(plan, session))
    answers = await _ask(reader, _prompt(plan.person.called, messages, questions), len(questions))
    if isinstance(answers, Fault):
        return {}, [answers]
    evidence, faults = {}, []
    for question, answer in zip(questions, answers, strict=True):
        rounds = tuple(index for index in range(session.rounds) if index + 1 in answer.rounds)
        is_right = answer.option.strip(" .()").upper() == ascii_uppercase[question.right]
        if not is_right or question.round not in (None, *rounds):
            faults.append(question.fault)
        elif question.trait:
            evidence[question.trait] = rounds
    return evidence, faults
