"""Refusal groups: four questions of one subtype, of which only the history shows which is unanswerable.

Only what the user says or shows is altered, never the stem, so the questions alone do not reveal the refusal.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import get_args

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import NO_DOMAIN, OVERCLAIM, Group, Topic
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
    frame: Frame | None
    """The frame for the group's plain asides, or None if the catalog has no such frame of the group's subtype."""

    @property
    def needs_sibling(self) -> bool:
        return self.frame is not None and "{sibling}" in self.frame.question + self.frame.fact + self.frame.lure

    def frame_for(self, aside: Aside) -> Frame | None:
        """Return the frame that the aside would take in this group, or None if it does not suit the group."""
        if aside.plain:
            return self.frame if aside.sibling or not self.needs_sibling else None
        return aside.frame if aside.frame and aside.frame.subtype == self.group.subtype else None


def _cycled_groups(subtypes: Sequence[Subtype], count: int, index: int, side: str) -> list[Group]:
    return [Group(f"{side}-{n + 1}", subtypes[(index * count + n) % len(subtypes)]) for n in range(count)]


def implicit_groups(settings: Generate, index: int) -> list[Group]:
    return _cycled_groups(_SHOWN, settings.implicit.refusals, index, "implicit")


def explicit_groups(catalog: Catalog, settings: Generate, index: int, rng: Random) -> list[FramedGroup]:
    framed = []
    for group in _cycled_groups(_SAID, settings.explicit.refusals, index, "explicit"):
        frames = [frame for frame in catalog.frames if frame.subtype == group.subtype]
        if not frames and not any(map(FramedGroup(group, None).frame_for, catalog.asides)):
            raise UsageError(f"The catalog has no frame for {group.subtype}. Add one, or set explicit.refusals to 0.")
        framed.append(FramedGroup(group, rng.choice(frames) if frames else None))
    return framed


def _as_trait(aside: Aside, question: str, fact: str) -> Trait:
    def filled(text: str) -> str:
        return text.replace("{noun}", aside.noun).replace("{sibling}", aside.sibling or "")

    values = tuple(
        Value(id=str(number), label=label, fact=filled(fact).replace("{value}", label), words=(label,))
        for number, label in enumerate(aside.values, 1)
    )
    return Trait(
        id=aside.id, kind="habit", domain=NO_DOMAIN, subcategory=NO_DOMAIN, question=filled(question), values=values
    )


def _take_four(framed: FramedGroup, pool: list[Aside], taken: list[ReservedWords]) -> list[tuple[Aside, Frame]]:
    """Remove from the pool the first four asides that suit the group and overlap nothing, and reserve their words."""
    chosen = []
    for aside, frame in [(aside, frame) for aside in pool if (frame := framed.frame_for(aside))]:
        own = ReservedWords.of(_as_trait(aside, frame.question, f"{frame.fact} ; {frame.lure} ; {{noun}}"))
        if not any(map(own.overlaps, taken)):
            taken.append(own)
            pool.remove(aside)
            chosen.append((aside, frame))
            if len(chosen) == 4:
                return chosen
    raise UsageError(
        f"Each refusal group needs four asides of its own, and the catalog has too few for "
        f"{framed.group.subtype}. Add some, or lower generate.explicit.refusals."
    )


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
    for framed, other in sorted(zip(groups, others, strict=True), key=lambda pair: not pair[0].needs_sibling):
        chosen = _take_four(framed, pool, taken)
        lure_position = rng.randrange(4)
        for position, (aside, frame) in enumerate(chosen):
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
