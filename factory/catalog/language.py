"""Language packs: the prompts, fixed phrases and word lists that the factory needs for each language."""

from functools import cache
from importlib.resources import files

from cueforge.schemas.base import Language, Record
from cueforge.schemas.documents import read_yaml
from cueforge.schemas.records.catalog import Catalog, Place, Sound, Thing


class Pattern(Record):
    """The fixed prefix and the token limit of one kind of prompt."""

    instruction: str
    max_tokens: int
    examples: tuple[tuple[str, str], ...] = ()


class LanguagePack(Record):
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
    """The templates for the ground-truth description of a photo, without and with a thing at its edge."""
    view: str
    """What stands for the subject in the description of a photo that has none."""
    places: tuple[Place, ...]
    """The standard places, which every catalog has."""
    months: tuple[str, ...]
    labels: dict[str, str]
    """The labels of the fields in a prompt."""

    first_person: tuple[str, ...]
    second_person: tuple[str, ...]
    female: tuple[str, ...]
    male: tuple[str, ...]
    """`female` and `male` are the words that show the gender in a persona's description."""
    out_of_role: tuple[str, ...]
    """Words about the chat itself, which a bio, an event or a question may not have. A turn may."""
    lead_ins: str
    """The only words that the writer may put before a remark."""
    interchangeable: str
    """The only content words that a rewording may add or lose."""
    senses: tuple[tuple[str, ...], ...]
    """Groups of similar words. A rewording must use a word of a group if, and only if, its stem does."""
    negation: str
    """A regular expression for negations. The fields from here to `age` are regular expressions too."""
    yes_or_no: str
    dangling: str
    """Matches a word that cannot end a turn, such as "because"."""
    stage_direction: str
    """Matches an action in brackets or asterisks, and a writer who describes a turn instead of writing it."""
    as_assistant: str
    """Matches a speaker who claims to be an AI, or offers an assistant's services. "I'm an AI researcher" is fine."""
    assistants_life: str
    """Matches a claim to a body, a family, possessions or a past. Opinions and memories of earlier chats are fine."""
    addressing: str
    """Matches a text that calls its reader {name}."""
    age: str

    works: tuple[str, ...]
    """Works that a user can finish, such as a podcast. Each thread that needs one gets a different one."""
    photo_remarks: tuple[str, ...]
    """What a user says when they send a photo for no other reason."""
    prompts: dict[str, Pattern]
    chats: tuple[tuple[str, str, str, str], ...]
    """Example chats of two rounds each."""

    def describe_photo(self, place: str, subject: str | None, edge: str | None) -> str:
        return (self.photo_with_edge if edge else self.photo).format(
            subject=subject or self.view, place=place, edge=edge
        )


@cache
def language_pack(language: Language) -> LanguagePack:
    """Return the language pack of a language."""
    name = f"{language}.yaml"
    return LanguagePack.model_validate(read_yaml((files("cueforge.factory") / "languages" / name).read_bytes(), name))


def named(cue: Thing | Sound) -> str:
    """Return a cue's name in the split's language."""
    return cue.local or cue.name


def phrased(place: Place) -> str:
    """Return a place's phrase, such as "in a kitchen", in the split's language."""
    return place.local or place.phrase


def places_of(catalog: Catalog) -> dict[str, Place]:
    """Return the standard places and the catalog's own, by id."""
    return {place.id: place for place in (*language_pack(catalog.language).places, *catalog.places)}
