"""A user described by the researcher. Fields that are left out are chosen at random."""

from pydantic import Field

from cueforge.schemas.base import Record, Text


class Persona(Record):
    name: Text | None = None
    age: int | None = Field(default=None, ge=1, le=120)
    gender: Text | None = None
    """The user's gender, as any text. It selects the voice and a generated name. A gender other than female or male may
    get any voice and name."""
    occupation: Text | None = None
    temperament: Text | None = None
    description: Text | None = None
    """Free text about the user, given to the writer model. A trait that the text mentions is never planned for this
    user."""
