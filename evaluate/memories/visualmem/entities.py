"""The people and things that `visualmem` knows."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from cueforge.evaluate.common.memory import Attachment
from cueforge.evaluate.memories.visualmem.interpreter import Thing


@dataclass(eq=False)
class Person:
    name: str
    """The person's name, or their relation to the user until the name is known."""
    relation: str = ""
    face: Attachment | None = None
    clarity: int = 0
    pets: list[str] = field(default_factory=list)


class People:
    """The user and the people around them. `sole` are the relations that only one person can have, such as mother."""

    def __init__(self, user: str, sole: Container[str]) -> None:
        self.user = Person(user)
        self._sole = sole
        self._all = [self.user]

    def __iter__(self) -> Iterator[Person]:
        return iter(self._all)

    def find(self, name: str, relation: str = "") -> Person | None:
        """Return the person with this name, and add them if they are new.

        Return None if the name is only a relation that many people can have, such as "friend".
        """
        key = name.casefold()
        relation = key if key in self._sole else relation
        if key == self.user.name.casefold().partition(" ")[0]:
            return self.user
        for person in self._all:
            if key == person.name.casefold():
                return person
        if relation in self._sole:
            for person in self._all:
                if person.relation == relation and relation in (key, person.name.casefold()):
                    person.name = person.name if key == relation else name
                    return person
        elif key == relation:
            return None
        self._all.append(Person(name, relation))
        return self._all[-1]


def same_thing(thing: Thing, other: Thing) -> bool:
    if thing.pet and other.pet:
        if thing.name and other.name:
            return thing.name.casefold() == other.name.casefold()
        return thing.kind == other.kind
    return (thing.pet, thing.kind, thing.look) == (other.pet, other.kind, other.look)
