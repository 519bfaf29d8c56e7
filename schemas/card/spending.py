"""The card's section on what the split cost to make."""

from collections.abc import Iterator

from cueforge.schemas.card.markdown import table, text
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.spending import HEAD, cells, summary


def spending_section(manifest: Manifest) -> Iterator[str]:
    if manifest.spending:
        yield from ("## What it cost", table(HEAD, map(cells, manifest.spending)))
        yield f"{text(summary(manifest.spending))} Costs are at the authors' prices, and include failed attempts."
