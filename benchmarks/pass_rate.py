"""How often splits with one split's settings would pass the audit's blind solvers, over many seeds. It is simulated.

The questions are the real planner's, with the values that the given split ruled out. No text or medium is made, and
stand-ins replace the answering model. A fair stand-in should pass. One that leads by the audit's margin should not.
"""

import argparse
from collections import Counter
from random import Random

from false_alarms import LETTERS, by_taste, planned

from cueforge.audit.checks.cues import as_option
from cueforge.audit.common.subjects import read_catalog, traits_of
from cueforge.audit.common.verdicts import MARGIN, corrected
from cueforge.audit.solvers.blind import at_chance, model_free
from cueforge.factory.planner import Planner
from cueforge.factory.scripts.sources import settings_of, source_for
from cueforge.schemas import load_split
from cueforge.schemas.io.store import Store


def by_wording(items, catalog, rng):
    """Fixed tastes in the options' words, so a habit and its recommendation get unrelated guesses."""
    salt = rng.random()
    return [(item, by_taste(item, salt)) for item in items]


def by_value(items, catalog, rng, knows=0.0):
    """One guess of a user's value for all its questions. With the chance `knows`, it is the first twin's value."""
    traits, guesses, choices = traits_of(catalog), {}, []
    for item in items:
        values = {text: value.id for value in traits[item.key.trait].values for text in as_option(value)}
        offered = [values[option] for option in item.options]
        guess = values[item.answer] if rng.random() < knows else rng.choice(offered)
        choices.append((item, LETTERS[offered.index(guesses.setdefault((item.family, item.key.trait), guess))]))
    return choices


def leaking(items, catalog, rng):
    """Knowing one twin's value is right for half of the pair, where guessing is right for a quarter."""
    return by_value(items, catalog, rng, knows=MARGIN / (1 / 2 - 1 / 4))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", help="a generated split with twins, and with no implicit refusals or further tasks")
    parser.add_argument("--seeds", type=int, default=200)
    arguments = parser.parse_args()
    settings, catalog = settings_of(arguments.split), read_catalog(Store(arguments.split))
    if not settings.twins:
        parser.error("the split has no twins")
    ruled_out, source = load_split(arguments.split).manifest.ruled_out, source_for(settings, None)
    passed, undecided = Counter(), {stand_in: Counter() for stand_in in (by_wording, by_value, leaking)}
    for seed in range(arguments.seeds):
        items, rng = list(planned(Planner(catalog, settings, seed, ruled_out=ruled_out, source=source))), Random(seed)
        implicit = [item for item in items if item.side == "implicit"]
        solved = dict(model_free(items)) | {"no-context": by_wording(items, catalog, rng)}
        others = [at_chance(name, choices) for name, choices in solved.items()]
        for stand_in, counts in undecided.items():
            checks = corrected([*others, at_chance("words-only", stand_in(implicit, catalog, rng))])
            counts.update(f"{check.name} {check.status}" for check in checks if not check.ok)
            passed[stand_in] += all(check.ok for check in checks)
    for stand_in, counts in undecided.items():
        print(f"words-only {stand_in.__name__}: {passed[stand_in]} of {arguments.seeds} pass; {dict(counts)}")


if __name__ == "__main__":
    main()
