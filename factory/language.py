"""All that the factory must know of a language: prompts, fixed phrases, and the words that its checks look for."""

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
