"""Deferred commitment: a photo waits until it is known whose room it shows, and who is in it."""

from collections import defaultdict
from dataclasses import dataclass, replace

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Attachment, Context
from cueforge.evaluate.memories.visualmem.entities import People, Person
from cueforge.evaluate.memories.visualmem.eyes import Eyes, Sighting, VisualMemOptions

_STILL = "photos still pending, which no search finds"


@dataclass(eq=False)
class Waiting:
    """A photo that is not committed yet."""

    round: int
    seen: Sighting
    candidates: list[Person]
    compared: tuple[Attachment, ...] = ()
    """The reference photos of the room that this photo was last compared with."""
    deferred: bool = False


class Pending:
    """The waiting photos, and the evidence that can release them: photos of the user's rooms, and people's faces."""

    def __init__(self, context: Context, eyes: Eyes, people: People) -> None:
        self._context = context
        self._options: VisualMemOptions = context.options
        self._eyes = eyes
        self._people = people
        self._rooms: defaultdict[str, list[Attachment]] = defaultdict(list)
        self._waiting: list[Waiting] = []

    async def add(self, round_: int, seen: Sighting) -> list[tuple[Waiting, list[Person]]]:
        """Add a photo, and return the photos that can now be committed, each with the people in it.

        Releasing one photo may release another.
        """
        found = (self._people.find(name, relation) for name, relation in seen.candidates)
        new = Waiting(round_, seen, list(dict.fromkeys(filter(None, found))))
        self._waiting.append(new)
        self._file(seen)
        released = []
        while one := await self._next():
            self._waiting.remove(one)
            released.append((one, await self._identify(one)))
            if one.deferred:
                self._context.count("photos released by later evidence")
                self._context.count(_STILL, -1)
        if new in self._waiting:
            new.deferred = True
            self._context.count(f"photos deferred for their {'room' if _unplaced(new.seen) else 'people'}")
            self._context.count(_STILL)
        return released

    def _file(self, seen: Sighting) -> None:
        if seen.space == "user" and seen.room:
            self._rooms[seen.room].append(seen.photo)

    async def _next(self) -> Waiting | None:
        while any([await self._place(one) for one in self._waiting]):
            pass
        free = (one for one in self._waiting if not self._options.defer or not (_unplaced(one.seen) or _faceless(one)))
        return next(free, None)

    async def _place(self, one: Waiting) -> bool:
        """Try to decide whether a photo shows the user's room, and return whether this call decided it.

        The photo is compared again whenever the room gets a new reference photo.
        """
        references = tuple(self._rooms[one.seen.room][-self._options.references :])
        if not _unplaced(one.seen) or references == one.compared:
            return False
        one.compared = references
        if (same := await self._eyes.same_room(one.seen.room, references, one.seen.photo)) is None:
            return False
        self._context.count("rooms found to be the user's" if same else "rooms found not to be the user's")
        one.seen = replace(one.seen, space="user" if same else "other")
        self._file(one.seen)
        return True

    async def _identify(self, one: Waiting) -> list[Person]:
        photo, heads = one.seen.photo, one.seen.heads
        shown = one.candidates
        if heads and len(shown) != 1:
            faces = {person: person.face for person in one.candidates or self._people if person.face}
            verdicts = await together(self._eyes.same_face(face, photo) for face in faces.values())
            shown = [person for person, same in zip(faces, verdicts, strict=True) if same]
            left = [person for person in one.candidates if person not in faces]
            if len(shown) > heads == 1:
                self._context.count("faces that match several people, and name none")
                return []
            if len(left) == 1 and len(shown) < heads and None not in verdicts:
                self._context.count("people found by elimination")
                shown += left
        if heads == len(shown) == 1 and (clarity := await self._eyes.clarity(photo) or 0) > shown[0].clarity:
            shown[0].face, shown[0].clarity = photo, clarity
            self._context.count("reference faces")
        return shown


def _unplaced(seen: Sighting) -> bool:
    return seen.space == "unknown" and bool(seen.room)


def _faceless(one: Waiting) -> bool:
    return len(one.candidates) > 1 and not any(person.face for person in one.candidates)
