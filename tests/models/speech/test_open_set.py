"""The open-set test, on made-up features."""

import numpy as np

from cueforge.models.speech.open_set import OpenSetTest


def test_a_class_passes_at_any_strength_and_a_mixture_of_two_does_not():
    rng, centres = np.random.default_rng(0), 20 * np.eye(5, 30, k=-1)  # class 0 lies at the origin
    labels = np.repeat(np.arange(5), 40)
    test = OpenSetTest.fit(centres[labels] + rng.normal(size=(len(labels), 30)), labels)
    assert all(test.passes(strength * centres[label], label) for label in range(1, 5) for strength in (0.5, 1, 4))
    assert not test.passes(centres[1] + 0.7 * centres[2], 1)
    assert not test.passes(centres[2], 1)
