"""What a split's authors say about it on its card."""

from pydantic import Field

from cueforge.schemas.base import Record, Text

ABOUT = "card.yaml"


class About(Record):
    """A split's card.yaml. Every key is optional."""

    name: Text | None = None
    """The benchmark's name."""
    description: Text | None = None
    authors: tuple[Text, ...] = ()
    year: int | None = Field(default=None, ge=2000, le=9999)
    url: Text | None = None
    """Where the benchmark or its paper is published."""
    licence: str | None = Field(default=None, pattern=r"^[A-Za-z0-9][A-Za-z0-9 .+-]*$")
    """The licence of the authors' own part, as the Hugging Face Hub names it, such as cc-by-4.0."""
    limits: tuple[Text, ...] = ()
    """Limits that the authors know of, beyond those that the card finds itself."""
