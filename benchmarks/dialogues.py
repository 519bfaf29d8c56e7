"""How much a split's dialogues resemble real ones, by five measures. It also opens other benchmarks' files.

Twins are skipped, and a spoken turn counts by the words in gold. In a history of two people, as in LoCoMo, whoever
speaks first is the user and the other is the assistant.

- Words in a turn: the mean and the standard deviation. A Chinese character counts as a word, and a turn with no words
  is left out.
- Rounds in a session: the number of the user's turns. The mean, the least and the most.
- User turns with a question: those with a question mark.
- Photo rounds that speak of the photo: of the turns that send a photo, those that have a word such as "photo",
  "picture" or "shot", or whose reply has one. "Look at this" does not count. A second figure leaves out the reply.
- Distinct bigrams: the share of distinct ones among 700 consecutive pairs of adjacent words, of both speakers and in
  lower case. "I'm" is one word, and no pair spans two turns. The figure is the mean of 200 samples with seeded starts.

With --mix, it instead writes 20 whole sessions of each of two sources for a blind rating: shuffled and in one layout in
DIR/sessions/, with their sources in DIR/key.json. In the words, Sam and Alex replace the speakers' names.
"""

import argparse
import json
import re
from itertools import pairwise, zip_longest
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from cueforge.formats.opening import as_split
from cueforge.schemas import CueforgeError, load_split
from cueforge.schemas.errors import UsageError
from cueforge.schemas.words import Words, length, tokens

BIGRAMS, SAMPLES, MIXED = 700, 200, 20
PHOTO = Words(
    ["photo", "photograph", "picture", "pic", "image", "shot", "snap", "snapshot", "screenshot", "selfie"],
    ["照片", "图片", "这张图", "截图"],
)
STAND_INS = {"user": "Sam", "assistant": "Alex"}
STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Turn(NamedTuple):
    role: str
    text: str
    photos: int = 0


class Chat(NamedTuple):
    """One session."""

    user: str
    session: str
    turns: list[Turn]
    names: dict[str, str]
    """The role of each named speaker."""


def read_chats(path):
    """Return the sessions of every user who is not a twin."""
    with as_split(path) as split:
        return [chat for user in load_split(split).users if not user.twin_of for chat in _chats(user)]


def _chats(user):
    media, sessions = {medium.id: medium for medium in user.media()}, user.sessions()
    speech = {truth.medium: truth.speech for truth in user.gold().media}
    messages = {session.id: [one for round_ in session.rounds for one in round_.messages] for session in sessions}
    people = [one.speaker for own in messages.values() for one in own if one.speaker and one.role == "user"]
    names = {name: "user" if name == people[0] else "assistant" for name in people} or {user.name: "user"}

    def turn(message):
        spoken = (speech.get(name) or media[name].transcript for name in message.media)
        text = " ".join(filter(None, (message.text, *spoken)))
        photos = sum(media[name].kind == "image" for name in message.media)
        return Turn(names.get(message.speaker, message.role), text, photos)

    return [Chat(user.id, session, list(map(turn, own)), names) for session, own in messages.items()]


def distinct_bigrams(texts, seed=0):
    """Return the mean share of distinct bigrams in samples of 700, or None if the texts have fewer."""
    pairs = [pair for text in texts for pair in pairwise(tokens(re.sub("['\u2019]", "", text)))]
    if len(pairs) < BIGRAMS:
        return None
    starts = Random(seed).choices(range(len(pairs) - BIGRAMS + 1), k=SAMPLES)
    return fmean(len(set(pairs[start : start + BIGRAMS])) / BIGRAMS for start in starts)


def _photo_rounds(chats):
    """Yield the words of each turn that sends a photo, and those of its reply."""
    for chat in chats:
        for turn, following in zip_longest(chat.turns, chat.turns[1:]):
            if turn.photos:
                yield turn.text, following.text if following and following.role != turn.role else ""


def _of(statistic, values):
    return statistic(values) if values else None


def measure(chats, seed=0):
    """Return the measures by name. One that has nothing to count is None."""
    turns = [turn for chat in chats for turn in chat.turns]
    said = {role: [turn.text for turn in turns if turn.role == role and turn.text] for role in STAND_INS}
    words = {role: list(map(length, texts)) for role, texts in said.items()}
    rounds = [sum(turn.role == "user" for turn in chat.turns) for chat in chats]
    photos = [[bool(PHOTO.find(text)) for text in round_] for round_ in _photo_rounds(chats)]
    return {
        "sessions": len(chats),
        "user_words": _of(fmean, words["user"]),
        "user_words_sd": _of(pstdev, words["user"]),
        "assistant_words": _of(fmean, words["assistant"]),
        "assistant_words_sd": _of(pstdev, words["assistant"]),
        "rounds": _of(fmean, rounds),
        "least_rounds": _of(min, rounds),
        "most_rounds": _of(max, rounds),
        "questions": _of(fmean, [bool(re.search("[?\uff1f]", text)) for text in said["user"]]),
        "photos_spoken_of": _of(fmean, [sender or reply for sender, reply in photos]),
        "photos_spoken_of_by_sender": _of(fmean, [sender for sender, _ in photos]),
        "distinct_bigrams": distinct_bigrams([turn.text for turn in turns], seed),
    }


ROWS = {
    "Sessions": "{sessions:,}",
    "Words in a user's turn": "{user_words:.1f} (sd {user_words_sd:.1f})",
    "Words in an assistant's turn": "{assistant_words:.1f} (sd {assistant_words_sd:.1f})",
    "Rounds in a session": "{rounds:.1f} ({least_rounds} to {most_rounds})",
    "User turns with a question": "{questions:.0%}",
    "Photo rounds that speak of the photo": "{photos_spoken_of:.0%} (the sender: {photos_spoken_of_by_sender:.0%})",
    "Distinct bigrams, among 700": "{distinct_bigrams:.3f}",
}


def table(measured):
    """Return a Markdown table with a column for each source's measures."""

    def cell(template, figures):
        known = all(figures[name] is not None for name in re.findall(r"{(\w+)", template))
        return template.format(**figures) if known else "-"

    rows = [["", *measured], ["---"] * (len(measured) + 1)]
    rows += [[name, *(cell(template, figures) for figures in measured.values())] for name, template in ROWS.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def anonymous(chat):
    """Return a session as text, with no name of a speaker and with the same spaces and quotes for every source."""
    stand_ins = {form: STAND_INS[role] for name, role in chat.names.items() for form in (name, name.split()[0])}
    names = re.compile(rf"(?<![A-Za-z])({'|'.join(map(re.escape, stand_ins))})(?![A-Za-z])")
    lines = []
    for turn in chat.turns:
        words = names.sub(lambda name: stand_ins[name[0]], turn.text).translate(STRAIGHT_QUOTES).split()
        lines.append(" ".join([f"{turn.role.capitalize()}:", *["[photo]"] * turn.photos, *words]))
    return "\n\n".join(lines) + "\n"


def mix(sources, out, seed, each=MIXED):
    """Write `each` sessions of every source, and the key. `sources` maps a name to its sessions."""
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise UsageError(f"{out} is not an empty folder. Give --out a new one.")
    rng, drawn, key = Random(seed), [], {}
    for source, chats in sources.items():
        if len(chats) < each:
            raise UsageError(f"{source} has {len(chats)} sessions, and the mix needs {each}.")
        drawn += [(source, chat) for chat in rng.sample(chats, each)]
    rng.shuffle(drawn)
    (out / "sessions").mkdir(parents=True)
    for number, (source, chat) in enumerate(drawn, 1):
        file = out / f"sessions/{number:02}.txt"
        file.write_text(anonymous(chat), encoding="utf-8")
        key[file.name] = {"source": source, "user": chat.user, "session": chat.session}
    (out / "key.json").write_text(json.dumps(key, indent=2) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", metavar="SPLIT_OR_BENCHMARK")
    parser.add_argument("--mix", metavar="OTHER", help="mix the source's sessions with this one's")
    parser.add_argument("--out", metavar="DIR", type=Path, help="a new folder for the mix")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if bool(arguments.mix) != bool(arguments.out):
        parser.error("--mix and --out go together")
    if arguments.mix and (arguments.sources[1:] or arguments.mix in arguments.sources):
        parser.error("--mix needs one source, and another to mix it with")
    try:
        sources = {path: read_chats(path) for path in filter(None, (*arguments.sources, arguments.mix))}
        if arguments.mix:
            mix(sources, arguments.out, arguments.seed)
            print(f"Give the rater {arguments.out / 'sessions'}, and keep {arguments.out / 'key.json'} from them.")
        else:
            print(table({path: measure(chats, arguments.seed) for path, chats in sources.items()}))
    except CueforgeError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
