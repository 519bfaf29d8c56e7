"""Deferred commitment: a photo waits until it is known whose room it shows, and who is in it."""

from collections import defaultdict
from dataclasses import dataclass, replace

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Attachment, Context
from cueforge.evaluate.memories.visualmem.entities import People, Person
from cueforge.evaluate.memories.visualmem.interpreter import Interpretation, PhotoInterpreter, VisualMemOptions

_STILL_PENDING = "photos still pending, which no search finds"


@dataclass(eq=False)
class PendingPhoto:
    """A photo that is not committed yet."""

    round: int
    seen: Interpretation
    candidates: list[Person]
    compared: tuple[Attachment, ...] = ()
    """The reference photos of the room that this photo was last compared with."""
    deferred: bool = False


class PendingPhotos:
    """The waiting photos, and the evidence that can release them: photos of the user's rooms, and people's faces."""

    def __init__(self, context: Context, interpreter: PhotoInterpreter, people: People) -> None:
        self._context = context
        self._options: VisualMemOptions = context.options
        self._interpreter = interpreter
        self._people = people
        self._rooms: defaultdict[str, list[Attachment]] = defaultdict(list)
        self._waiting: list[PendingPhoto] = []

    async def add(self, round_: int, seen: Interpretation) -> list[tuple[PendingPhoto, list[Person]]]:
        """Add a photo, and return the photos that can now be committed, each with the people in it.

        Releasing one photo may release another.
        """
        found = (self._people.find(name, relation) for name, relation in seen.candidates)
        new = PendingPhoto(round_, seen, list(dict.fromkeys(filter(None, found))))
        self._waiting.append(new)
        self._add_room_reference(seen)
        released = []
        while pending := await self._next_releasable():
            self._waiting.remove(pending)
            released.append((pending, await self._identify(pending)))
            if pending.deferred:
                self._context.count("photos released by later evidence")
                self._context.count(_STILL_PENDING, -1)
        if new in self._waiting:
            new.deferred = True
            self._context.count(f"photos deferred for their {'room' if _needs_room(new.seen) else 'people'}")
            self._context.count(_STILL_PENDING)
        return released

    def _add_room_reference(self, seen: Interpretation) -> None:
        if seen.space == "user" and seen.room:
            self._rooms[seen.room].append(seen.photo)

    async def _next_releasable(self) -> PendingPhoto | None:
        """Decide as many rooms as possible, and return the first photo that need not wait any longer, or None."""
        while any([await self._decide_room(pending) for pending in self._waiting]):
            pass  # a decided photo is a new reference, which may decide others
        for pending in self._waiting:
            if not self._options.defer or not (_needs_room(pending.seen) or _needs_face(pending)):
                return pending
        return None

    async def _decide_room(self, pending: PendingPhoto) -> bool:
        """Try to decide whether a photo shows the user's room, and return whether this call decided it.

        The photo is compared again whenever the room gets a new reference photo.
        """
        references = tuple(self._rooms[pending.seen.room][-self._options.references :])
        if not _needs_room(pending.seen) or references == pending.compared:
            return False
        pending.compared = references
        if (same := await self._interpreter.same_room(pending.seen.room, references, pending.seen.photo)) is None:
            return False
        self._context.count("rooms found to be the user's" if same else "rooms found not to be the user's")
        pending.seen = replace(pending.seen, space="user" if same else "other")
        self._add_room_reference(pending.seen)
        return True

    async def _identify(self, pending: PendingPhoto) -> list[Person]:
        """Return the people in a photo. If it shows one person more clearly, it becomes their reference face."""
        photo, head_count = pending.seen.photo, pending.seen.head_count
        shown = pending.candidates
        if head_count and len(shown) != 1:
            faces = {person: person.face for person in pending.candidates or self._people if person.face}
            verdicts = await together(self._interpreter.same_face(face, photo) for face in faces.values())
            shown = [person for person, same in zip(faces, verdicts, strict=True) if same]
            left = [person for person in pending.candidates if person not in faces]
            if len(shown) > head_count == 1:
                self._context.count("faces that match several people, and name none")
                return []
            if len(left) == 1 and len(shown) < head_count and None not in verdicts:
                self._context.count("people found by elimination")
                shown += left
        if (
            head_count == len(shown) == 1
            and (clarity := await self._interpreter.clarity(photo) or 0) > shown[0].clarity
        ):
            shown[0].face, shown[0].clarity = photo, clarity
            self._context.count("reference faces")
        return shown


def _needs_room(seen: Interpretation) -> bool:
    return seen.space == "unknown" and bool(seen.room)


def _needs_face(pending: PendingPhoto) -> bool:
    return len(pending.candidates) > 1 and not any(person.face for person in pending.candidates)
