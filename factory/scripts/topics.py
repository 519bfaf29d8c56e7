"""A re-roll's topics: the stated ones as the script has them, and the implicit ones with new options."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from cueforge.factory.planning.plan import OVERCLAIM, Group, Topic
from cueforge.factory.planning.trait_selection import TraitSelector
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Catalog, Trait
from cueforge.schemas.records.script import Script, ScriptTopic


def _in_words_only(trait: Trait) -> Trait:
    values = (value.model_copy(update={"thing": None, "sound": None}) for value in trait.values)
    return trait.model_copy(update={"values": tuple(values)})


def _topic(stored: ScriptTopic, trait: Trait, options: Sequence[str], *, unanswerable: bool) -> Topic:
    values = {value.id: value for value in trait.values}
    return Topic(
        trait,
        explicit=stored.explicit,
        options=tuple(values[option] for option in options),
        stated=values[stored.stated] if stored.stated else None,
        group=Group(stored.group, stored.subtype) if stored.group and stored.subtype else None,
        unanswerable=unanswerable,
        in_passing=stored.in_passing,
        other=stored.other,
        rule=stored.rule,
        reserved=stored.reserved,
        labels=stored.labels,
    )


class TopicRoller:
    """Makes one user's topics from what the models can render."""

    def __init__(self, script: Script, catalog: Catalog, selector: TraitSelector, rng: Random) -> None:
        self._script = script
        self._traits = {trait.id: trait for trait in catalog.traits}
        self._selector = selector
        self._rng = rng
        self.hidden = [topic for topic in script.topics if not topic.options]
        """The topics whose options are drawn again."""
        groups = sorted({topic.group for topic in self.hidden if topic.group and topic.subtype != OVERCLAIM})
        self._absent = {rng.choice([topic.id for topic in self.hidden if topic.group == group]) for group in groups}

    def fixed(self, stored: ScriptTopic, *, needs_photos: bool) -> Topic:
        """Return a topic whose options stay. If the models cannot render them, it has words alone."""
        usable = self._selector.usable.get(stored.id)
        if isinstance(stored.trait, Trait):
            trait = stored.trait
        elif usable and {*stored.options} <= {value.id for value in usable.values}:
            trait = usable
        elif needs_photos:
            raise UsageError(
                f"The script has photos of {stored.id}, and the models cannot render all of "
                f"{', '.join(stored.options)}. Use another models.draw, or write new words."
            )
        else:
            trait = _in_words_only(self._traits[stored.id])
        return _topic(stored, trait, stored.options, unanswerable=stored.unanswerable)

    def is_seen(self, stored: ScriptTopic) -> bool:
        return self._traits[stored.id].seen

    def alternatives(self, stored: Sequence[ScriptTopic], taken: Sequence[Trait] = ()) -> Iterator[list[Topic]]:
        """Yield each way to fill these hidden topics with traits that do not overlap. The script's own come first."""
        if not stored:
            yield []
            return
        first, *rest = stored
        for trait in self._candidates(first):
            if not self._selector.overlap(trait, taken):
                options = [value.id for value in self._rng.sample(trait.values, 3 if first.group else 4)]
                topic = _topic(first, trait, options, unanswerable=first.unanswerable or first.id in self._absent)
                for others in self.alternatives(rest, [*taken, trait]):
                    yield [topic, *others]

    def _candidates(self, stored: ScriptTopic) -> list[Trait]:
        """In an overclaim group, a spare's stem would stand out among its companions', which the writer worded."""
        own = self._traits[stored.id]
        spares = () if stored.subtype == OVERCLAIM else self._rng.sample(self._script.spares, len(self._script.spares))
        usable = filter(None, map(self._selector.usable.get, (stored.id, *spares)))
        return [trait for trait in usable if (trait.kind, trait.seen, trait.heard) == (own.kind, own.seen, own.heard)]

    def spares(self, used: Collection[str]) -> tuple[Trait, ...]:
        """Return the traits that the words were checked against, and that this re-roll does not use."""
        ids = (*(topic.id for topic in self.hidden), *self._script.spares)
        return tuple(self._traits[id] for id in ids if id not in used)
