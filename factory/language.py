"""All that the factory must know of a language: prompts, fixed phrases, and the words that its checks look for."""

import re
from functools import cache
from importlib.resources import files

from cueforge.schemas.base import Language, Record
from cueforge.schemas.catalog import Place, Sound, Thing
from cueforge.schemas.documents import read_yaml


class Pattern(Record):
    """The unchanging start of one kind of prompt."""

    instruction: str
    max_tokens: int
    examples: tuple[tuple[str, str], ...] = ()


class Frames(Record):
    """The remarks and stems of threads. A remark is in the first person, and has no closing mark."""

    updates: tuple[str, ...]
    revisions: tuple[str, ...]
    claim: str
    conflict: str
    works: tuple[str, ...]
    """What a user finishes, for questions on time and number. Each thread has one to itself."""
    ago: dict[int, str]
    """By number of days."""
    dated: str
    first: str
    last: str
    when: str
    counted: str
    uncounted: str
    how_many: str
    photos: tuple[str, ...]
    which_photo: str
    syllables: tuple[tuple[str, ...], ...]
    """A label has one from each list."""
    label: str
    which_label: str
    entities: tuple[tuple[str, str], ...]
    """Remarks, each with its stem."""
    at_home: str
    away: str

    def texts(self) -> list[str]:
        """The fixed words of all remarks."""
        forms = [*self.updates, *self.revisions, *self.ago.values(), self.dated, self.counted, self.uncounted]
        forms += [*self.photos, self.label, *(remark for remark, _ in self.entities), self.at_home, self.away]
        return [re.sub(r"\{\w+\}", ";", form) for form in forms]


class Tongue(Record):
    locale: str
    """Faker's, for names."""
    full_name: str
    called: str
    not_said: str
    """The refusal option."""
    in_words: str
    """Wraps the stems of an implicit_overclaim group."""
    photo: str
    photo_with_edge: str
    """A photo's true description."""
    places: dict[Place, str]
    months: tuple[str, ...]
    labels: dict[str, str]
    """Of the fields in a prompt."""

    first_person: tuple[str, ...]
    second_person: tuple[str, ...]
    female: tuple[str, ...]
    male: tuple[str, ...]
    """In a persona's description."""
    out_of_role: tuple[str, ...]
    lead_ins: str
    """The only words that may stand before a remark."""
    interchangeable: str
    """The only content words that a rewording may add or lose."""
    senses: tuple[tuple[str, ...], ...]
    """Groups of like words. A rewording has one of a group if, and only if, its stem has."""
    negation: str
    """This and the next three are regular expressions."""
    yes_or_no: str
    assistants_life: str
    """An assistant has no life of its own, was not there, and is shown no earlier chat."""
    age: str

    frames: Frames
    prompts: dict[str, Pattern]
    chats: tuple[tuple[str, str, str, str], ...]
    """Examples of two rounds."""


@cache
def tongue(language: Language) -> Tongue:
    name = f"{language}.yaml"
    return Tongue.model_validate(read_yaml((files("cueforge.factory") / "languages" / name).read_bytes(), name))


def named(cue: Thing | Sound) -> str:
    """In the split's language."""
    return cue.local or cue.name
