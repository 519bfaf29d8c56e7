"""JSON Schemas, typed records, and reading and validating a split."""

from cueforge.schemas.errors import CostLimitReached, CueforgeError, WaitingForReplies
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.gold import Event, Gold, Key, Profile
from cueforge.schemas.records.history import Medium, Message, Option, Question, Round, Session
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.records.result import Result
from cueforge.schemas.split import load_split
from cueforge.schemas.validation import validate

__all__ = [
    "Answer",
    "Catalog",
    "CostLimitReached",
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
    "WaitingForReplies",
    "load_split",
    "validate",
]
