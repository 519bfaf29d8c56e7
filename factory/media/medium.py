"""A finished photo or audio clip, with its ground truth."""

from dataclasses import dataclass

from cueforge.models.protocols import Picture
from cueforge.schemas.base import sha256
from cueforge.schemas.records.gold import MediumTruth
from cueforge.schemas.records.history import Medium, Modality


@dataclass(frozen=True)
class GeneratedMedium:
    kind: Modality
    truth: MediumTruth
    data: bytes
    intelligible: bool = True
    strays: frozenset[str] = frozenset()
    """The implicit traits for which the photo shows an unplanned cue."""
    track: bytes = b""
    """The contents of the file that `truth.track` names."""
    scene: Picture | None = None
    """A photo's scene. Its credits may be published, unlike those of the cue."""

    @property
    def medium(self) -> Medium:
        """Return the public record. The file is named by its hash, so the name reveals nothing about the content."""
        digest = sha256(self.data)
        path = f"media/{digest}.{'jpg' if self.kind == 'image' else 'wav'}"
        return Medium(id=self.truth.medium, kind=self.kind, path=path, sha256=digest)
