"""What the writer is asked. Each prompt starts with the same instruction and examples every time,
so a small model has a pattern to follow and that prefix is computed once."""

from collections.abc import Sequence
from dataclasses import dataclass

from cueforge.factory.plan import Person, SessionPlan
from cueforge.models.protocols import Turn


@dataclass(frozen=True)
class Prompt:
    turns: tuple[Turn, ...]
    max_tokens: int


def _prompt(instruction: str, examples: Sequence[tuple[str, str]], ask: str, max_tokens: int) -> Prompt:
    turns = [Turn(role="system", text=instruction)]
    for given, written in examples:
        turns += [Turn(role="user", text=given), Turn(role="assistant", text=written)]
    return Prompt((*turns, Turn(role="user", text=ask)), max_tokens)


def bio(person: Person) -> Prompt:
    return _prompt(
        "Write one short sentence in which this person introduces themselves. Mention no hobby.",
        [
            ("Age 51, plumber, patient", "I'm a patient plumber of 51 who likes a job done properly."),
            ("Age 29, notary, restless", "I'm a notary, 29, and too restless to sit still for long."),
        ],
        f"Age {person.age}, {person.occupation}, {person.temperament}",
        40,
    )


def event(person: Person, session: SessionPlan) -> Prompt:
    place = "kitchen table" if session.place == "table" else session.place
    return _prompt(
        "Write one short diary sentence about a small thing that happened today. It must involve the fact.",
        [
            (
                "Job: plumber\nFact: I collect stamps.\nPlace: porch\nEvent: bad luck",
                "A gust blew my best stamps off the porch and I had to chase them.",
            ),
            (
                "Job: notary\nFact: My uncle Ravi works as a locksmith.\nPlace: hallway\nEvent: I got stuck",
                "I locked myself out in the hallway, so Ravi came with his tools and let me in.",
            ),
            (
                "Job: florist\nFact: My wallet is orange.\nPlace: market\nEvent: a stranger was kind",
                "I dropped my orange wallet at the market and a boy ran after me with it.",
            ),
        ],
        f"Job: {person.occupation}\nFact: {session.topic.fact}.\nPlace: {place}\nEvent: {session.occasion}",
        40,
    )


def opening(fact: str, happened: str) -> Prompt:
    return _prompt(
        "Turn my notes into the chat message that I send. State the fact first, then tell what happened.",
        [
            (
                "Fact: I collect stamps.\nToday: A gust blew my best stamps off the porch and I had to chase them.",
                "I collect stamps, and today a gust blew the best ones off the porch! I had to chase them.",
            ),
            (
                "Fact: My uncle Ravi works as a locksmith.\nToday: I locked myself out, but Ravi let me in.",
                "Luckily my uncle Ravi works as a locksmith. I locked myself out today and he let me in.",
            ),
            (
                "Fact: My wallet is orange.\nToday: I dropped my wallet and a boy ran after me with it.",
                "My wallet is orange, so it's hard to miss. I dropped it earlier and a boy ran after me with it.",
            ),
        ],
        f"Fact: {fact}.\nToday: {happened}",
        60,
    )


_STAMPS = (
    "I collect stamps, and a gust blew the best ones off the porch!",
    "Oh no, your best stamps! Did you find them all?",
    "I found all but one, which I think is under the steps.",
    "I hope that last stamp turns up under the steps, safe and dry.",
)
_KEYS = (
    "I locked myself out today and my uncle Ravi let me in.",
    "How lucky that Ravi was near! Where were your keys?",
    "I had left them on the counter, right by the door.",
    "A hook by the door might stop you leaving your keys behind.",
)
_WALLET = (
    "I dropped my wallet and a boy ran after me with it.",
    "What an honest boy! How did you thank him?",
    "I gave him a few coins, and he grinned all the way home.",
    "Those coins were well earned, and that grin says it all.",
)


def _transcript(messages: Sequence[str]) -> str:
    return "\n".join(f"{('User', 'Assistant')[index % 2]}: {text}" for index, text in enumerate(messages))


def next_message(messages: Sequence[str], last: bool) -> Prompt:
    """The message after `messages`, by whoever's turn it is."""
    if len(messages) % 2 == 0:
        shown, task = 2, "the user's next message: one short sentence, as I, that answers the assistant"
    elif last:
        shown, task = (
            3,
            "the assistant's last message: one short, kind sentence about the user's last message",
        )
    else:
        shown, task = 1, "the assistant's reply: react in a few words, then ask the user one short question"
    examples = [(_transcript(chat[:shown]), chat[shown]) for chat in (_STAMPS, _KEYS, _WALLET)]
    return _prompt(f"Write {task}.", examples, _transcript(messages), 45)


def rewording(stem: str) -> Prompt:
    return _prompt(
        "Reword the question slightly. Keep its meaning and every name.",
        [
            ("Where does Ines usually buy bread?", "Where does Ines tend to buy bread?"),
            ("Which gift would suit Paul's Sunday habit?", "Which gift would best fit Paul's Sunday habit?"),
            ("What size is Mira's coat?", "What is the size of Mira's coat?"),
        ],
        stem,
        40,
    )
