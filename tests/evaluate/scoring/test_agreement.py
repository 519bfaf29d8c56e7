"""Agreement between the people of a human baseline."""

import pytest
from marked import answers

from cueforge.evaluate.scoring.agreement import people
from cueforge.schemas.records.gold import ENTITY_RECALL


def test_alpha_equals_krippendorffs_worked_example():
    """From "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units, some values missing."""
    observers = "123321412...", "1233224125.3", ".3332342251.", "12332441251."
    (blank,) = answers(ENTITY_RECALL, None, "+")
    given = [
        blank.model_copy(update={"question": str(unit), "choice": value, "person": person, "seconds": person})
        for person, values in enumerate(observers, 1)
        for unit, value in enumerate(values)
        if value != "."
    ]
    found = people(given)
    assert (found.count, found.shared, found.agreement, round(found.alpha, 3)) == (4, 11, pytest.approx(43 / 55), 0.743)
    assert people([blank]) is None
