"""A blind reading of a built-in catalog: does each cue lead to its value, and is it ordinary in its places?

`sheet` prints the questions for a reader who has not seen the catalog. `score FILE` scores the reader's replies. Give
both the same language and seed.
"""

import argparse
import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import get_args

from cueforge.factory.catalog.language import named, phrased, places_of
from cueforge.factory.catalog.loading import load_catalog
from cueforge.schemas.base import Language

LETTERS = "ABCD"
INSTRUCTION = """Each line gives a place, something that was seen or heard there in a person's photo or voice message, \
and a question about that person.
For each line, choose the likeliest option, and say whether that sight or sound is ordinary in that place.
Reply with one line each: the number, the letter, and yes or no. For example: 12 C yes
"""
PERSON = {"en": "Sam", "zh": "小林"}
REPLY = re.compile(r"(\d+)\W+([A-D])\W+(yes|no)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    text: str
    answer: str
    cue_type: str
    source: str
    """The trait, value and place. The reader does not see it."""


def sheet(language, seed):
    """Return one line for each value of each habit with cues, in each of its places, in a shuffled order."""
    catalog, rng, lines = load_catalog(None, language), Random(seed), []
    places = places_of(catalog)
    for trait in catalog.traits:
        if trait.kind != "habit" or not (trait.seen or trait.heard):
            continue
        question = trait.question.format(name=PERSON[language])
        for value in trait.values:
            cue = f"{'seen' if trait.seen else 'heard'}: {named(value.thing or value.sound)}"
            for place in trait.places:
                options = rng.sample([other for other in trait.values if other is not value], len(LETTERS) - 1)
                options.insert(answer := rng.randrange(len(LETTERS)), value)
                listed = "  ".join(f"({letter}) {one.label}" for letter, one in zip(LETTERS, options, strict=True))
                text = f"{phrased(places[place])} | {cue} | {question} | {listed}"
                lines.append(Line(text, LETTERS[answer], trait.cue_type, f"{trait.id}/{value.id}@{place}"))
    rng.shuffle(lines)
    return lines


def read_replies(file, count):
    """Return the letter and the judgement of each line, in order. Every line must have exactly one reply."""
    replies = {}
    for row in filter(str.strip, file.read_text(encoding="utf-8-sig").splitlines()):
        if not (match := REPLY.fullmatch(row.strip())):
            sys.exit(f"{file}: cannot read {row!r}; write a number, a letter, and yes or no")
        if (number := int(match[1])) in replies or not 1 <= number <= count:
            sys.exit(f"{file}: {number} is answered twice, or is not among the sheet's {count} lines")
        replies[number] = match[2].upper(), match[3].lower() == "yes"
    if missing := [number for number in range(1, count + 1) if number not in replies]:
        sys.exit(f"{file}: {len(missing)} lines have no reply; the first is {missing[0]}")
    return [replies[number] for number in sorted(replies)]


def score(lines, replies):
    asked, right, ordinary = Counter(), Counter(), Counter()
    for line, (letter, is_ordinary) in zip(lines, replies, strict=True):
        for group in (line.cue_type, "all"):
            asked[group] += 1
            right[group] += letter == line.answer
            ordinary[group] += is_ordinary
        if letter != line.answer:
            print(f"wrong: {line.source}: {letter} for {line.answer}: {line.text}")
        if not is_ordinary:
            print(f"not ordinary: {line.source}")
    for group in ("direct", "inferred", "all"):
        total = asked[group]
        print(
            f"{group}: {total} lines, {right[group]} right ({right[group] / total:.1%}), "
            f"{ordinary[group]} ordinary ({ordinary[group] / total:.1%})"
        )


def main():
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--language", choices=get_args(Language), default="en")
    shared.add_argument("--seed", type=int, default=0)
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("sheet", parents=[shared])
    commands.add_parser("score", parents=[shared]).add_argument("file", type=Path)
    arguments = parser.parse_args()
    lines = sheet(arguments.language, arguments.seed)
    if arguments.command == "score":
        score(lines, read_replies(arguments.file, len(lines)))
    else:
        print(INSTRUCTION, *(f"{number}. {line.text}" for number, line in enumerate(lines, 1)), sep="\n")


if __name__ == "__main__":
    main()
