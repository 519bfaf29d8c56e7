"""Language packs: the prompts, fixed phrases and word lists that the factory needs for each language."""

import re
from functools import cache
from importlib.resources import files

from cueforge.schemas.base import Language, Record
from cueforge.schemas.documents import read_yaml
from cueforge.schemas.records.catalog import Place, Sound, Thing


class Pattern(Record):
    """The fixed prefix and the token limit of one kind of prompt."""

    instruction: str
    max_tokens: int
    examples: tuple[tuple[str, str], ...] = ()


class Frames(Record):
    """Templates for the remarks and stems of threads. A remark is in the first person, with no final punctuation."""

    updates: tuple[str, ...]
    revisions: tuple[str, ...]
    claim: str
    conflict: str
    works: tuple[str, ...]
    """Works that a user can finish, for temporal and counting questions. Each thread uses a different one."""
    ago: dict[int, str]
    """Phrases such as "Two days ago", by number of days."""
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
    """Syllables for made-up labels. A label takes one syllable from each list."""
    label: str
    which_label: str
    entities: tuple[tuple[str, str], ...]
    """Pairs of a remark and its stem, for pictured-entity questions."""
    at_home: str
    away: str

    def texts(self) -> list[str]:
        """Return the fixed words of the remark templates, with ";" in place of each placeholder."""
        forms = [*self.updates, *self.revisions, *self.ago.values(), self.dated, self.counted, self.uncounted]
        forms += [*self.photos, self.label, *(remark for remark, _ in self.entities), self.at_home, self.away]
        return [re.sub(r"\{\w+\}", ";", form) for form in forms]


class Tongue(Record):
    """The prompts, phrases and word lists of one language."""

    locale: str
    """The Faker locale that names are drawn from."""
    full_name: str
    called: str
    not_said: str
    """The text of the refusal option."""
    in_words: str
    """The template that wraps each stem of an implicit_overclaim group."""
    photo: str
    photo_with_edge: str
    """The template for the ground-truth description of a photo with an edge cue."""
    places: dict[Place, str]
    months: tuple[str, ...]
    labels: dict[str, str]
    """The labels of the fields in a prompt."""

    first_person: tuple[str, ...]
    second_person: tuple[str, ...]
    female: tuple[str, ...]
    male: tuple[str, ...]
    """`female` and `male` are the words that show the gender in a persona's description."""
    out_of_role: tuple[str, ...]
    lead_ins: str
    """The only words that the writer may put before a remark."""
    interchangeable: str
    """The only content words that a rewording may add or lose."""
    senses: tuple[tuple[str, ...], ...]
    """Groups of similar words. A rewording must use a word of a group if, and only if, its stem does."""
    negation: str
    """A regular expression for negations. The next three fields are regular expressions too."""
    yes_or_no: str
    assistants_life: str
    """Matches an assistant that claims a life of its own, to have been present, or to recall an earlier chat."""
    age: str

    frames: Frames
    prompts: dict[str, Pattern]
    chats: tuple[tuple[str, str, str, str], ...]
    """Example chats of two rounds each."""


@cache
def tongue(language: Language) -> Tongue:
    """Return the language pack of a language."""
    name = f"{language}.yaml"
    return Tongue.model_validate(read_yaml((files("cueforge.factory") / "languages" / name).read_bytes(), name))


def named(cue: Thing | Sound) -> str:
    """Return a cue's name in the split's language."""
    return cue.local or cue.name
