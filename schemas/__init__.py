"""JSON Schemas, typed records, and reading and validating a split."""

from cueforge.schemas.catalog import Catalog
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.gold import Event, Gold, Key, Profile
from cueforge.schemas.history import Medium, Message, Option, Question, Round, Session
from cueforge.schemas.manifest import Manifest
from cueforge.schemas.result import Answer, Result
from cueforge.schemas.split import load_split
from cueforge.schemas.validation import validate

__all__ = [
    "Answer",
    "Catalog",
    "CueforgeError",
    "Event",
    "Gold",
    "Key",
    "Manifest",
    "Medium",
    "Message",
    "Option",
    "Profile",
    "Question",
    "Result",
    "Round",
    "Session",
    "load_split",
    "validate",
]
