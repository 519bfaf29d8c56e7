"""A user whom a researcher describes. What is left out is drawn."""

from pydantic import Field

from cueforge.schemas.base import Record, Text


class Persona(Record):
    name: Text | None = None
    age: int | None = Field(default=None, ge=1, le=120)
    gender: Text | None = None
    """Any gender. It chooses the voice and a drawn name; one that is neither female nor male may get any."""
    occupation: Text | None = None
    temperament: Text | None = None
    description: Text | None = None
    """Free text for the writer. A trait that it touches is never planned for this user."""
