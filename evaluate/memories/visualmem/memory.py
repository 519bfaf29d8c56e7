"""VisualMem (arXiv 2605.28806): a store of what photos show and who owns it, on top of a text memory."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Attachment, Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options, wording
from cueforge.evaluate.common.stemming import content
from cueforge.evaluate.memories.common.index import Index
from cueforge.evaluate.memories.common.joint_vectors import photos_of
from cueforge.evaluate.memories.common.prompter import text_with_dates
from cueforge.evaluate.memories.visualmem.entities import People, Person, same_thing
from cueforge.evaluate.memories.visualmem.interpreter import PhotoInterpreter, Thing, VisualMemOptions
from cueforge.evaluate.memories.visualmem.pending import PendingPhoto, PendingPhotos
from cueforge.schemas.records.history import Question
from cueforge.schemas.words import Words


@dataclass(frozen=True)
class _Photo:
    round: int
    file: Attachment
    note: str


def _without_photos(entry: Entry) -> Entry:
    if not photos_of(entry):
        return entry
    return replace(entry, text=entry.unseen, media=tuple(medium for medium in entry.media if medium.kind != "image"))


def _label(thing: Thing) -> str:
    return f"{thing.name} ({thing.kind})" if thing.name else thing.kind


class VisualMem(Memory):
    roles = ("answer", "embed", "see")
    Options = VisualMemOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: VisualMemOptions = context.options
        self._interpreter = PhotoInterpreter(context)
        self._prompts = self._interpreter.prompts
        self._photo_word = wording(context.language).photo
        self._people = People(context.name, self._prompts.sole_relations)
        self._pending = PendingPhotos(context, self._interpreter, self._people)
        self._things: list[Thing] = []
        self._facts: Counter[str] = Counter()
        self._texts: list[Entry] = []
        """The text memory: rounds without their photos, and facts. A round's number is its position in this list."""
        self._photos: list[_Photo] = []
        self._text_index, self._photo_index = Index(), Index()

    async def write(self, session: Sequence[Entry]) -> None:
        absent = sum(entry.fileless.count("image") for entry in session)
        self.context.count("photos with no file, left to the text memory", absent)
        rounds = list(map(_without_photos, session))
        first = len(self._texts)
        photos = [(n, photo) for n, entry in enumerate(session) for photo in photos_of(entry)]
        await self._remember(rounds)
        interpretations = await together(
            self._interpreter.interpret(photo, self._chat(rounds, n)) for n, photo in photos
        )
        for (number, _), seen in zip(photos, interpretations, strict=True):
            for released, people in await self._pending.add(first + number, seen):
                await self._commit(released, people)

    def _chat(self, rounds: Sequence[Entry], number: int) -> str:
        """Return the chat around a photo, with a tag on the round that has the photo."""
        marked = replace(rounds[number], text=f"[{self._photo_word}] {rounds[number].text}")
        whole = self._options.window == "session"
        return text_with_dates([*rounds[:number], marked, *rounds[number + 1 :]] if whole else [marked])

    async def _remember(self, entries: Sequence[Entry]) -> None:
        await self._text_index.add(await together(self.context.embed(entry.text) for entry in entries))
        self._texts += entries

    async def _commit(self, released: PendingPhoto, people: Sequence[Person]) -> None:
        seen, prompts = released.seen, self._prompts
        things = await self._interpreter.things(seen)
        for thing in things:
            self._store_thing(thing)
        if seen.space == "user" or self._people.user in people or any(thing.is_users for thing in things):
            facts = await self._interpreter.facts(seen, things)
            new = [Entry(fact, self._texts[released.round].date) for fact in facts if fact not in self._facts]
            await self._remember(new)
            self._facts.update(facts)
            self.context.count("facts", len(new))
        named = prompts.as_people.format(", ".join(person.name for person in people)) if people else ""
        note = " ".join(filter(None, (seen.summary, prompts.spaces[seen.space], named)))
        await self._photo_index.add([await self.context.embed(f"{seen.summary} {named}".strip() or seen.chat)])
        self._photos.append(_Photo(released.round, seen.photo, note))
        self.context.count("photos committed")

    def _store_thing(self, thing: Thing) -> None:
        if not thing.is_users:
            self.context.count("things left out as not the user's")
            if thing.owner and (owner := self._people.find(thing.owner)) and owner is not self._people.user:
                owner.pets = list(dict.fromkeys([*owner.pets, _label(thing)]))
            return
        for number, known in enumerate(self._things):
            if same_thing(known, thing):
                self._things[number] = replace(known, name=known.name or thing.name, look=known.look or thing.look)
                return
        self._things.append(thing)
        self.context.count("pets" if thing.pet else "objects")

    def _entities(self, asked: str) -> Iterator[str]:
        """Yield a line for each stored pet or object that the query names."""
        prompts, wanted = self._prompts, content(asked)
        for person in self._people:
            for pet in person.pets:
                if wanted & content(pet) or Words([person.name]).find(asked):
                    yield prompts.as_others_pet.format(person.name, pet)
        for thing in self._things:
            pet_words = prompts.pet_words if thing.pet else ""
            if wanted & content(f"{_label(thing)} {pet_words}"):
                yield (prompts.as_pet if thing.pet else prompts.as_object).format(_label(thing), thing.look).strip()

    def _as_entry(self, number: int, photos: Sequence[_Photo]) -> Entry:
        entry = self._texts[number]
        if not entry.rounds:
            return replace(entry, text=self._prompts.as_fact.format(entry.text, self._facts[entry.text]))
        own = [photo for photo in photos if photo.round == number]
        notes = "".join(f"\n[{self._photo_word} {photo.file.label}".rstrip() + f": {photo.note}]" for photo in own)
        return replace(entry, text=entry.text + notes, media=(*entry.media, *(photo.file for photo in own)))

    async def recall(self, question: Question) -> Sequence[Entry]:
        """Return the matching rounds, facts and entities. The best come last, since a budget cuts from the front."""
        asked = with_options(question)
        texts = await self._text_index.search(await self.context.embed(asked), self.context.k)
        photos: list[_Photo] = []
        if self._photos:
            words, dates = await self._interpreter.query(asked)
            asked = f"{asked}\n{words}"
            photos = [self._photos[n] for n, _ in await self._photo_index.search(await self.context.embed(asked))]
            photos.sort(key=lambda photo: not str(self._texts[photo.round].date).startswith(dates))
            photos = photos[: self._options.photos]
        numbers = dict.fromkeys([*(photo.round for photo in photos), *(number for number, _ in texts)])
        return [*(self._as_entry(number, photos) for number in reversed(numbers)), *map(Entry, self._entities(asked))]

    async def close(self) -> None:
        await self._text_index.close()
        await self._photo_index.close()
