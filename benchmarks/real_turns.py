"""How many turns of published dialogues fail the factory's checks of form and role, by data set, speaker and reason.

The folder holds LoCoMo, Mem-Gallery, LongMemEval and PersonaMem. Both of LoCoMo's speakers are people, so both count as
users. A turn that a data set repeats counts once. PersonaMem's own speaker labels are taken off. The people in a user's
life are the names that follow "my" and one more word, as in "my uncle Ravi".
"""

import argparse
import gzip
import json
import os
import re
from collections import Counter, defaultdict
from pathlib import Path

from cueforge.factory.planning.plan import Person
from cueforge.factory.text.checks import Checks
from cueforge.formats.opening import as_split
from cueforge.schemas import load_split

ALL = "all"


def imported(path):
    """Yield each history as its turns: the role, the name of the user who speaks or is spoken to, and the text."""
    with as_split(path) as split:
        for user in load_split(split).users:
            messages = (one for session in user.sessions() for round_ in session.rounds for one in round_.messages)
            yield [(one.role, one.speaker or user.name, one.text) for one in messages if one.text]


def persona_mem(path):
    sessions = defaultdict(list)
    for document in json.loads(gzip.decompress(path.read_bytes())):
        sessions[document["user_id"]].append(document["content"])
    for history in map("\n".join, sessions.values()):
        name = re.search(r"Name: *(\w+)", history)
        parts = re.split(r"\[(SYSTEM|USER|ASSISTANT)\] *(?:User:|Assistant:)?", history)
        turns = zip(parts[1::2], parts[2::2], strict=True)
        yield [(role.lower(), name[1] if name else "Unnamed", text.strip()) for role, text in turns if role != "SYSTEM"]


DATA_SETS = {
    "LoCoMo": (imported, "locomo/locomo5.json"),
    "Mem-Gallery": (imported, "mem-gallery/dialog"),
    "LongMemEval": (imported, "longmemeval/oracle_2_items.json"),
    "PersonaMem": (persona_mem, "personamem-32k/documents.json.gz"),
}


def verdicts(histories):
    """Return each distinct turn's reason for failing, or None, by its role and text."""
    found = {}
    for turns in histories:
        others = {name for role, _, text in turns if role == "user" for name in _people(text)}
        checks = {
            name: Checks("en", Person(name, name.split()[0], 40, "female", None, None, "voice"))
            for name in {name for _, name, _ in turns}
        }
        for role, name, text in turns:
            if (role, text) not in found:
                own = checks[name]
                found[role, text] = own.user_turn(text) if role == "user" else own.assistant_turn(text, sorted(others))
    return found


def _people(text):
    return re.findall(r"\b[Mm]y [a-z]+,? ([A-Z][a-z]+)", text)


def measure(folder, on_failure=lambda *failure: None):
    """Return the counts of the reasons, by data set and role. None counts the turns that pass."""
    counts = defaultdict(Counter)
    for name, (read, path) in DATA_SETS.items():
        for (role, text), reason in verdicts(read(Path(folder, path))).items():
            counts[name, role][reason] += 1
            if reason:
                on_failure(name, role, reason, repr(text))
    for (_, role), reasons in list(counts.items()):
        counts[ALL, role] += reasons
    return dict(counts)


def failure_rate(reasons):
    return 1 - reasons[None] / reasons.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", help="by default, data/ in CUEFORGE_SHARED")
    parser.add_argument("--show", action="store_true", help="also print each turn that fails")
    arguments = parser.parse_args()
    if not (arguments.folder or os.environ.get("CUEFORGE_SHARED")):
        parser.error("give the folder of the data sets, or set CUEFORGE_SHARED")
    folder = arguments.folder or Path(os.environ["CUEFORGE_SHARED"], "data")
    if missing := [path for _, path in DATA_SETS.values() if not Path(folder, path).exists()]:
        parser.error(f"{folder} lacks {', '.join(missing)}")
    counts = measure(folder, print) if arguments.show else measure(folder)
    print("| Data set | Speaker | Turns | Fail | Reasons |\n|---|---|---|---|---|")
    for (name, role), reasons in counts.items():
        listed = ", ".join(f"{reason} {n / reasons.total():.2%}" for reason, n in reasons.most_common() if reason)
        print(f"| {name} | {role} | {reasons.total():,} | {failure_rate(reasons):.2%} | {listed or '-'} |")


if __name__ == "__main__":
    main()
