"""Model-free checks of media files: a flat picture, a silent clip, or one file recorded with different cues."""

from collections.abc import Sequence

import numpy as np
from PIL import ImageStat

from cueforge.audit.common.subjects import Subject
from cueforge.audit.common.verdicts import pass_if_no_findings
from cueforge.models.common import audio
from cueforge.models.common.photos import decode_rgb
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import Check
from cueforge.schemas.records.gold import Cue

_FLAT = 2  # the standard deviation of pixel values, on a scale of 0 to 255
_DECODE_SIZE = 256  # pixels along a side
_SILENT = 1e-3  # the peak-to-peak amplitude, where full scale is 1


def _picture_error(data: bytes, cues: Sequence[Cue]) -> str | None:
    image = decode_rgb(data, _DECODE_SIZE)
    if max(ImageStat.Stat(image).stddev) <= _FLAT:
        return "the picture is flat"
    for box in (cue.box for cue in cues if cue.box):
        left, top = int(box.left * image.width), int(box.top * image.height)
        part = image.crop((left, top, int(box.right * image.width), int(box.bottom * image.height)))
        if min(part.size) > 1 and max(ImageStat.Stat(part).stddev) <= _FLAT:
            return "the picture is flat where a cue should be"
    return None


def _clip_error(data: bytes, cues: Sequence[Cue]) -> str | None:
    samples, rate = audio.decode(data), audio.RATE
    if np.ptp(samples) < _SILENT:
        return "the clip is silent"
    parts = [samples[int(cue.span.start * rate) : int(cue.span.end * rate)] for cue in cues if cue.span]
    silent = any(not len(part) or np.ptp(part) < _SILENT for part in parts)
    return "the clip is silent where a cue should be" if silent else None


def media(subjects: Sequence[Subject], store: Store) -> Check:
    findings = []
    first: dict[str | None, tuple[str, set[str] | None]] = {}
    for subject in subjects:
        for medium in (medium for medium in subject.media.values() if medium.path):
            place, truth = f"{subject.id}, medium {medium.id}", subject.truths.get(medium.id)
            cues = [cue for cue in truth.cues if cue.verified] if truth else []
            # Skip failed cues and options: two failed cues may give the same file, and one picture may be an option
            # under two names.
            comparable = truth and truth.round and len(cues) == len(truth.cues)
            claim = {cue.description for cue in cues} if comparable else None
            if medium.sha256 not in first:
                first[medium.sha256] = place, claim
                error_of = _picture_error if medium.kind == "image" else _clip_error
                if error := error_of(subject.read(medium.id, store), cues):
                    findings.append(f"{place}: {error}")
            other, claimed = first[medium.sha256]
            if claim is not None and claimed is not None and claim != claimed:
                findings.append(f"{place}: it is the same file as {other}, which has other cues")
    return pass_if_no_findings("media", findings, len(first), "media files")
