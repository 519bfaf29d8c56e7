"""What `generate` does about a split's review: it checks it first, and applies it last."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from cueforge.cluster.runtime import Runtime
from cueforge.factory.review.applying import apply, checked_review, save, take_out
from cueforge.factory.review.takes import make_takes, unmade_faults
from cueforge.models.registry import Ready
from cueforge.schemas.card.facts import current_audit
from cueforge.schemas.card.review import counts_in_words
from cueforge.schemas.card.writing import write_card
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import Audit
from cueforge.schemas.review.decisions import DECISIONS
from cueforge.schemas.review.originals import read_applied
from cueforge.schemas.review.resolving import Review
from cueforge.schemas.review.status import has_review, is_applied
from cueforge.schemas.split import MANIFEST, load_split


@dataclass
class KeptReview:
    """The review of a split that is being generated. The caller holds the lease."""

    store: Store
    runtime: Runtime
    _audit: Audit | None = None
    """The audit from before the split was generated again. It holds if the same files come of that."""
    _audit_due: tuple[str, ...] | None = None

    def read(self) -> Review | None:
        """Return the review, or None if there is none or the split is damaged. A wrong decision raises InvalidData."""
        try:
            return checked_review(self.store) if has_review(self.store) and self.store.exists(MANIFEST) else None
        except InvalidData as error:
            if error.faults[0].file == DECISIONS:
                raise
            return None

    def take_out(self) -> None:
        """Tie each decision to its question, and put the original files back, before they are generated again."""
        if review := self.read():
            originals = review.originals
            self._audit = current_audit(self.store, originals.split.manifest)
            self._audit_due = originals.applied.audit_due
            originals.applied = save(self.store, originals.applied, pins=dict(review.pins))
            take_out(originals)
        elif (applied := read_applied(self.store)).changed:
            save(self.store, applied, decisions=None, changed={}, credits=(), ever_changed=False)

    def repair(self) -> None:
        """Finish an interrupted application, or apply the review to files that were restored."""
        if review := self.read():
            with suppress(InvalidData):  # the caller validates the split
                apply(review)

    def apply(self, models: Mapping[str, Ready]) -> None:
        if not has_review(self.store):
            return
        review, log = checked_review(self.store), self.runtime.log
        errors = make_takes(review, self.runtime, models)
        if not is_applied(review):
            apply(review)
        split = load_split(self.store.url)
        if self._audit and self._audit.split_hash == split.hash:
            write_card(self.store, split.manifest, self._audit)
            save(self.store, read_applied(self.store), audit_due=self._audit_due)
        if totals := split.manifest.review:
            log(f"the review is applied: {counts_in_words(totals)}")
        for fault in unmade_faults(review, errors):
            log(f"warning: {fault}")
