"""A fake writer and reader of whole sessions. The writer copies its notes, and the reader matches words."""

import re
from itertools import zip_longest
from random import Random
from string import ascii_uppercase

from cueforge.schemas.words import contains

RULED_OUT = "Ruled out"


def kind_of(request):
    """Which record the request asks for, if it is one of these three."""
    keys = (request.json_schema or {}).get("properties", {})
    return next(
        (kind for key, kind in (("events", outline), ("rounds", session), ("answers", answers)) if key in keys), None
    )


def outline(request):
    sessions = re.findall(r"^- (S\d+),", request.turns[1].text, re.MULTILINE)
    return {"bio": "I am nobody special.", "events": [{"session": id, "event": f"Errand {id}."} for id in sessions]}


def session(request):
    brief, rng = request.turns[1].text, Random(request.seed)
    said = [[f"Item {rng.randrange(10**6)}."] for _ in range(int(re.search(r"^Rounds: (\d+)", brief, re.MULTILINE)[1]))]
    for number, note in re.findall(r"^- Round (\d+): (.*)$", brief, re.MULTILINE):
        index = int(number) - 1
        if quoted := re.search(r'"(.*?)"\.', note):
            said[index].append(f"{quoted[1]}.")
        if foils := re.search(r"Foils: (.*)\.$", note):
            said[index - 1].append(f"{RULED_OUT}: {foils[1]}!")
    return {"rounds": [{"user": " ".join(parts), "assistant": "Noted."} for parts in said]}


def answers(request):
    chat, *questions = request.turns[1].text.split("\n\nQuestion ")
    said = [re.sub(f"{RULED_OUT}:.*?!", "", line) for line in re.findall(r"^User \(.*?\): (.*)$", chat, re.MULTILINE)]
    statements = [re.search(r'other words: "(.*)"\?', question) for question in questions]
    found = []
    for number, (question, statement, following) in enumerate(zip_longest(questions, statements, statements[1:]), 1):
        options = re.findall(r"^[A-Z]\. (.*)$", question, re.MULTILINE)
        if statement:
            rounds = _rounds(said, statement[1])
            option = int(bool(rounds))
        else:
            option = max(range(len(options)), key=lambda at: (max(_overlap(one, options[at]) for one in said), at))
            best = max(_overlap(one, options[option]) for one in said)
            rounds = [n for n, one in enumerate(said, 1) if _overlap(one, options[option]) == best]
            if following and contains(following[1], options[option]):  # only a lure is asked about twice
                option = len(options) - 1
        found.append({"number": number, "option": ascii_uppercase[option], "rounds": rounds})
    return {"answers": found}


def _rounds(said, phrase):
    return [number for number, message in enumerate(said, 1) if contains(message, phrase)]


def _overlap(message, option):
    pieces = {option[at : at + 3].lower() for at in range(max(1, len(option) - 2))}
    return sum(piece in message.lower() for piece in pieces) / len(pieces)
