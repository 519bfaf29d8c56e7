"""Choosing a user's traits, so that evidence of one can never be taken for evidence of another."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import named
from cueforge.factory.catalog.loading import all_words
from cueforge.factory.planning.plan import OVERCLAIM, Group
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Trait
from cueforge.schemas.records.gold import Rule
from cueforge.schemas.words import Words

_TRIES = 100


@dataclass(frozen=True)
class Role:
    """A trait as it is assigned to one user."""

    trait: Trait
    explicit: bool
    group: Group | None
    rule: Rule | None = None
    """The thread's rule, if the trait is used for a thread."""


@dataclass(frozen=True)
class Territory:
    """The words and cues that are reserved for one trait or topic."""

    words: Words
    text: str
    """All of the topic's text, which is searched for the words of other territories."""
    cues: frozenset[str]

    @classmethod
    def of(cls, trait: Trait) -> "Territory":
        cues = [cue for value in trait.values for cue in (value.thing, value.sound) if cue]
        text = [*all_words(trait), *(value.fact for value in trait.values), *map(named, cues)]
        ids = {value.thing.cutout for value in trait.values if value.thing}
        ids |= {value.sound.id for value in trait.values if value.sound}
        return cls(Words(all_words(trait)), " ; ".join(text), frozenset(ids))

    @classmethod
    def of_options(cls, trait: Trait) -> "Territory":
        """Return the territory of a trait's other question options: its recommendations, pictures and gifts."""
        things = [thing for value in trait.values for thing in (value.picture, value.gift) if thing]
        text = [*(one for value in trait.values for one in value.recommendations), *map(named, things)]
        return cls(Words(), " ; ".join(text), frozenset(thing.cutout for thing in things))

    def meets(self, other: "Territory") -> bool:
        """Return whether evidence for either territory could be mistaken for the other's, whatever their values."""
        return bool(self.cues & other.cues or self.words.find(other.text) or other.words.find(self.text))


def _without(trait: Trait, ruled_out: Collection[str]) -> Trait | None:
    """Return the trait without its ruled-out values, or None if fewer than four remain.

    The words of a ruled-out value stay reserved for the trait, because they would still suggest a wrong answer.
    """
    values = tuple(value for value in trait.values if f"{trait.id}/{value.id}" not in ruled_out)
    words = tuple(word for value in trait.values if value not in values for word in value.words)
    return trait.model_copy(update={"values": values, "rival_words": trait.rival_words + words}) if values[3:] else None


def _kind(trait: Trait) -> str:
    if trait.entity:
        return "detail"
    if trait.kind == "habit":
        return "seen habit" if trait.seen else "heard habit" if trait.heard else "said habit"
    return trait.kind if trait.seen else f"said {trait.kind}"


class Casting:
    """Trait selection for users. Ruling out a value changes only the users who would have had its trait."""

    def __init__(self, traits: Sequence[Trait], settings: Generate, ruled_out: Collection[str]) -> None:
        self._settings = settings
        self._territories = {trait.id: Territory.of(trait) for trait in traits}
        for name in set(settings.prefer_traits) - self._territories.keys():
            raise UsageError(
                f"generate.prefer_traits: the catalog (part {settings.part}) has no trait {name!r}; "
                + suggest(name, self._territories)
            )
        self._usable = [_without(trait, ruled_out) for trait in traits]
        self._clashes: dict[tuple[str, str], bool] = {}

    def _fits(self, trait: Trait, roles: Sequence[Role]) -> bool:
        for pair in ((trait.id, role.trait.id) for role in roles):
            if pair not in self._clashes:
                self._clashes[pair] = self._territories[pair[0]].meets(self._territories[pair[1]])
            if self._clashes[pair]:
                return False
        return True

    def cast(self, groups: Sequence[Group], reserved: str, rng: Random) -> list[Role]:
        """Choose one user's traits, so that no two overlap.

        `groups` are the implicit refusal groups. `reserved` is text that will be used, so no chosen trait's words may
        occur in it.
        """
        said, shown = self._settings.explicit, self._settings.implicit
        wanted: list[tuple[str, bool, Group | None]] = []
        for kind, explicit, count in (
            ("pet", True, said.pets),
            ("person", True, said.people),
            ("heard habit", False, shown.heard),
            ("seen habit", False, shown.seen),
            ("item", False, shown.items),
            ("item", True, said.items),
        ):
            wanted += [(kind, explicit, None)] * count
        for group in groups:
            kinds = ("seen habit",) * 4 if group.subtype == OVERCLAIM else ("seen habit", "heard habit") * 2
            wanted += [(kind, False, group) for kind in kinds]
        wanted += [("habit", True, None)] * said.habits
        barred = {trait for trait, territory in self._territories.items() if territory.words.find(reserved)}
        for _ in range(_TRIES):
            pool = [one for one in rng.sample(self._usable, len(self._usable)) if one and one.id not in barred]
            pool.sort(key=lambda one: one.id not in self._settings.prefer_traits)
            roles: list[Role] = []
            unpictured = self._room_without_photos(groups)
            for kind, explicit, member in wanted:
                kinds_ = {kind, "seen habit"} if kind == "habit" else {kind}
                if explicit and unpictured:
                    kinds_ |= {f"said {kind}", f"heard {kind}"}
                if (trait := next((t for t in pool if _kind(t) in kinds_ and self._fits(t, roles)), None)) is None:
                    break
                unpictured -= explicit and not trait.seen
                roles.append(Role(trait, explicit, member))
            else:
                return self._with_threads(self._with_details(roles, pool), pool)
        raise UsageError(
            f"Each user needs {sum(slot[0] == kind for slot in wanted)} traits of the kind '{kind}', and the catalog "
            "has too few that can be rendered and overlap neither each other nor the user's persona. Add some, or "
            "lower the counts under generate.explicit and generate.implicit."
        )

    def fillers(self, taken: Sequence[Territory], rng: Random) -> list[Trait]:
        """Return seen habits for padding: as many as overlap neither `taken` nor each other."""
        chosen: list[Role] = []
        for trait in filter(None, rng.sample(self._usable, len(self._usable))):
            free = _kind(trait) == "seen habit" and not any(map(self._territories[trait.id].meets, taken))
            if free and self._fits(trait, chosen):
                chosen.append(Role(trait, True, None))
        if not chosen:
            raise UsageError(
                "generate.history_tokens: padding needs a seen habit that overlaps none of the user's traits, and the "
                "catalog has none left. Add some, or lower the counts under generate.explicit, implicit and tasks."
            )
        return [role.trait for role in chosen]

    def _room_without_photos(self, groups: Sequence[Group]) -> int:
        """Return how many explicit traits may have no object to show, and so no photo in their sessions."""
        settings, said = self._settings, self._settings.explicit
        overclaims = sum(group.subtype == OVERCLAIM for group in groups)
        photos = settings.opening_photos(overclaims, len(groups) - overclaims)
        each = -(-settings.sessions // (said.habits + said.people + said.pets + said.items))
        return (settings.sessions - photos) // each

    def _with_details(self, roles: list[Role], pool: Sequence[Trait]) -> list[Role]:
        for entity in [role.trait.id for role in roles]:
            for _ in range(self._settings.explicit.details):
                if trait := next((t for t in pool if t.entity == entity and self._fits(t, roles)), None):
                    roles.append(Role(trait, True, None))
        return roles

    def _with_threads(self, roles: list[Role], pool: Sequence[Trait]) -> list[Role]:
        rules: dict[str, Rule] = {
            "other_homes": "home",
            "labels": "label",
            "pictured_entities": "entity",
            "shared_photos": "photo",
            "updates": "latest",
        }
        for key, rule in rules.items():
            said = rule == "latest"
            habits = [trait for trait in pool if trait.kind == "habit" and (said or trait.seen)]
            for _ in range(getattr(self._settings.tasks, key)):
                if not (trait := next((one for one in habits if self._fits(one, roles)), None)):
                    raise UsageError(
                        f"generate.tasks.{key}: each needs a {'' if said else 'seen '}habit of its own, and the "
                        "catalog has too few that can be rendered and overlap none of the user's other traits. Add "
                        "some, or lower the counts under generate.tasks, generate.explicit and generate.implicit."
                    )
                roles.append(Role(trait, said, None, rule))
        return roles
