"""One user's media, collected as the history file refers to them."""

from dataclasses import dataclass, field

from cueforge.formats.common.reading import Position
from cueforge.formats.common.root import Root
from cueforge.formats.cue_mem.folders import locate
from cueforge.formats.cue_mem.layout import NOTE, MediumNote
from cueforge.formats.cue_mem.texts import parse_voice
from cueforge.schemas.errors import InputError
from cueforge.schemas.records.gold import MediumTruth
from cueforge.schemas.records.history import Medium, Modality


@dataclass
class Media:
    root: Root
    top: Position
    notes: dict[str, MediumNote]
    records: dict[str, Medium] = field(default_factory=dict)
    truths: list[MediumTruth] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """A mapping from each media file's path in the layout to its path in the split."""
    absolute: dict[str, str] = field(default_factory=dict)
    """The relative form of each absolute path."""

    def add(
        self, at: Position, name: str, kind: Modality, written: str, words: str, truth: str | None, round_: str | None
    ) -> str:
        """Add a medium and return its id: `name`, unless an export recorded another.

        `truth` is its true description.
        """
        note = self.notes.get(written)
        if note:
            name = note.id
            if name in self.records:
                return name
        speech, caption = parse_voice(words, spoken=bool(round_)) if kind == "audio" else (None, words.strip() or None)
        path, digest = self._file(at, kind, written, blank=not speech and not caption)
        if note and note.truth is not None:
            noted = self.top / NOTE / "media" / written / "truth"
            self.truths.append(noted.parse(MediumTruth, note.truth | {"medium": name, "round": round_}))
            if path and words == self.truths[-1].speech:  # the export used the true speech as the caption
                speech = caption = None
        elif not note and truth is not None:
            self.truths.append(MediumTruth(medium=name, round=round_, description=truth, speech=speech))
        if not (path or speech or caption):
            caption = ""
        extra = note.extra if note else {}
        self.records[name] = Medium(
            id=name, kind=kind, path=path, sha256=digest, caption=caption, transcript=speech, extra=extra
        )
        return name

    def in_order(self) -> tuple[tuple[Medium, ...], tuple[MediumTruth, ...]]:
        """Return the media and their ground truth: first in the order that an export recorded, then as read."""
        names = dict.fromkeys([*(note.id for note in self.notes.values()), *self.records])
        truths = {truth.medium: truth for truth in self.truths}
        media = tuple(self.records[name] for name in names if name in self.records)
        return media, tuple(truths[name] for name in names if name in truths)

    def _file(self, at: Position, kind: Modality, written: str, *, blank: bool) -> tuple[str | None, str | None]:
        lacking = "names no file"
        if written.strip():
            lacking = f"{written!r} is missing"
            try:
                place, name = locate(self.root, at, written)
                if written.startswith(("/", "\\")):
                    self.absolute[written] = place
                if name:
                    self.places[place], digest = self.root.take(name, kind, at)
                    return self.places[place], digest
            except InputError as error:
                at.error(str(error))
                return None, None
        at.warn(f"{lacking}, and it has no caption, so it is blank" if blank else f"{lacking}, so its caption is used")
        return None, None
