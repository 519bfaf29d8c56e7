"""Refusal groups: four stems of the same form, of which only the history shows which is unanswerable.

Only what the user says or shows is altered, never the stem, so the questions alone do not reveal the refusal.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import get_args

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import OVERCLAIM, Group, Topic
from cueforge.factory.planning.trait_selection import ReservedWords
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Aside, Catalog, Frame, Trait, Value
from cueforge.schemas.records.gold import Subtype
from cueforge.schemas.words import content

_SAID: list[Subtype] = [subtype for subtype in get_args(Subtype) if subtype != OVERCLAIM]
_SHOWN: list[Subtype] = ["category_type_swap", OVERCLAIM]


@dataclass(frozen=True)
class FramedGroup:
    group: Group
    frame: Frame


def _cycled_groups(subtypes: Sequence[Subtype], count: int, index: int, side: str) -> list[Group]:
    return [Group(f"{side}-{n + 1}", subtypes[(index * count + n) % len(subtypes)]) for n in range(count)]


def implicit_groups(settings: Generate, index: int) -> list[Group]:
    return _cycled_groups(_SHOWN, settings.implicit.refusals, index, "implicit")


def explicit_groups(catalog: Catalog, settings: Generate, index: int, rng: Random) -> list[FramedGroup]:
    framed = []
    for group in _cycled_groups(_SAID, settings.explicit.refusals, index, "explicit"):
        if not (frames := [frame for frame in catalog.frames if frame.subtype == group.subtype]):
            raise UsageError(f"The catalog has no frame for {group.subtype}. Add one, or set explicit.refusals to 0.")
        framed.append(FramedGroup(group, rng.choice(frames)))
    return framed


def _as_trait(aside: Aside, question: str, fact: str) -> Trait:
    def filled(text: str) -> str:
        return text.replace("{noun}", aside.noun).replace("{sibling}", aside.sibling or "")

    values = tuple(
        Value(id=str(number), label=label, fact=filled(fact).replace("{value}", label), words=(label,))
        for number, label in enumerate(aside.values, 1)
    )
    return Trait(id=aside.id, kind="habit", domain="-", subcategory="-", question=filled(question), values=values)


def aside_topics(
    groups: Sequence[FramedGroup],
    others: Sequence[str],
    asides: Sequence[Aside],
    taken: list[ReservedWords],
    rng: Random,
) -> Iterator[Topic]:
    """Yield four aside topics for each group, one of them a lure.

    `others` has a person's name for each group. The reserved words of the chosen asides are appended to `taken`.
    """
    pool = rng.sample(asides, len(asides))
    # Groups whose lure needs a sibling choose first.
    for framed, other in sorted(
        zip(groups, others, strict=True), key=lambda pair: "{sibling}" not in pair[0].frame.lure
    ):
        frame, chosen = framed.frame, list[Aside]()
        for aside in [aside for aside in pool if aside.sibling or "{sibling}" not in frame.fact + frame.lure]:
            own = ReservedWords.of(_as_trait(aside, frame.question, f"{frame.fact} ; {frame.lure} ; {{noun}}"))
            if not any(map(own.overlaps, taken)):
                taken.append(own)
                chosen.append(aside)
                pool.remove(aside)
                if len(chosen) == 4:
                    break
        else:
            raise UsageError(
                f"Each refusal group needs four asides of its own, and the catalog has too few for "
                f"{framed.group.subtype}. Add some, or lower generate.explicit.refusals."
            )
        lure_position = rng.randrange(4)
        for position, aside in enumerate(chosen):
            true = _as_trait(aside, frame.question, frame.fact)
            trait = _as_trait(aside, frame.question, frame.lure) if position == lure_position else true
            options = tuple(rng.sample(trait.values, 3))
            stated = rng.choice(options)
            premise = content(true.values[trait.values.index(stated)].fact.replace("{other}", other))
            yield Topic(
                trait,
                explicit=True,
                options=options,
                stated=stated,
                group=framed.group,
                unanswerable=position == lure_position,
                in_passing=True,
                other=other if "{other}" in frame.question else "",
                premise=frozenset(premise - content(stated.fact) if position == lure_position else ()),
            )
