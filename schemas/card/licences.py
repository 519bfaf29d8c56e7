"""A split's licence: its authors' choice, and the terms that its media inherit from other people's works."""

import re
from collections.abc import Iterator

from cueforge.schemas.card.facts import Facts
from cueforge.schemas.card.markdown import table, text
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.split import IMPORTED

# The backends that put other people's works into the media, and the media that they make.
_DERIVED = {"collage": "Pictures", "photos": "Pictures", "recordings": "Background sounds"}
_SHARE_ALIKE = "CC BY-SA 4.0"
_TERMS = {
    r"\bSA\b|share.?alike": "Whoever adapts the media with a share-alike licence must share them under that licence.",
    r"\bNC\b|non.?commercial": "Some of the works may not be used commercially, and so neither may the whole.",
}


def _inherited(manifest: Manifest) -> list[tuple[str, str, str]]:
    """Return each kind of media that is made from other works, with those works and their licences."""
    return [
        (_DERIVED[card.backend], card.name, card.licence or "not stated")
        for card in manifest.models.values()
        if card.backend in _DERIVED
    ]


def hub_licences(facts: Facts) -> list[str]:
    """Return the Hub's ids of all licences that apply to some part of the split."""
    ids = ["-".join(facts.about.licence.lower().split())] if facts.about.licence else []
    for *_, licence in _inherited(facts.manifest):
        if _SHARE_ALIKE in licence:
            ids.append("cc-by-sa-4.0")
        if not licence.startswith(f"{_SHARE_ALIKE}; cut-outs by OpenMoji"):
            ids.append("other")
    return list(dict.fromkeys(ids)) or ["unknown"]


def licence_section(facts: Facts) -> Iterator[str]:
    manifest = facts.manifest
    yield "## Licence and attributions"
    if facts.about.licence:
        yield f"The authors release their own part under {text(facts.about.licence)}."
    else:
        yield "The authors have not stated a licence for their own part."
    if IMPORTED in manifest.extra:
        yield f"The data comes from {text(manifest.source)}, whose licence and credit still apply."
    if inherited := _inherited(manifest):
        yield "These media are adapted from other people's works, and keep those works' licences."
        yield table(("Media", "Made as", "Licence"), inherited)
        licences = " ".join(licence for *_, licence in inherited)
        yield from (terms for pattern, terms in _TERMS.items() if re.search(pattern, licences, re.IGNORECASE))
    if manifest.credits:
        yield "Each work is credited under [Photographs and recordings](#photographs-and-recordings)."
    if manifest.models:
        yield "A model's licence may also restrict the use of its output. The next section lists them."


def credits_section(manifest: Manifest) -> Iterator[str]:
    if manifest.credits:
        yield "## Photographs and recordings"
        yield (
            "The media were cut, edited and mixed from works in this list. It has every work that a cue could have "
            "come from, so it reveals no answer. Each work keeps its own licence."
        )
        rows = ((credit.source, credit.author or "-", credit.licence) for credit in manifest.credits)
        yield table(("Source", "Author", "Licence"), rows)
