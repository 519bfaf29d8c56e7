from collections import Counter

import pytest
from handmade import handmade
from hypothesis import given, settings
from hypothesis import strategies as st

from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.planning.sampling import draw_sample, sides
from cueforge.schemas import Key, load_split
from cueforge.schemas.errors import UsageError


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return load_split(handmade(tmp_path_factory.mktemp("twins"), users=4))


def drawn(split, **keys):
    return {(user, one) for user, asked in draw_sample(split, Evaluate(**keys)).items() for one in asked}


def test_the_sides_part_the_questions_and_an_empty_one_is_refused(twins, monkeypatch):
    explicit, implicit = drawn(twins, side="explicit"), drawn(twins, side="implicit")
    assert explicit and implicit and not explicit & implicit and explicit | implicit <= drawn(twins)
    monkeypatch.setattr("cueforge.evaluate.planning.sampling.sides", lambda keys: {key.question: None for key in keys})
    with pytest.raises(UsageError, match="no implicit question; set it to all"):
        drawn(twins, side="implicit")


@settings(max_examples=8)
@given(size=st.integers(1, 80), seed=st.integers())
def test_a_sample_has_its_size_keeps_twins_together_and_lies_in_a_larger_one(twins, size, seed):
    sample = drawn(twins, sample=size, seed=seed)
    assert len(sample) == min(size, 72)
    assert sum((user + "-twin", one) not in sample for user, one in sample if "twin" not in user) == len(sample) % 2
    assert sample <= drawn(twins, sample=size + 5, seed=seed)


def test_each_kind_of_question_gets_a_place_and_then_its_share(twins):
    kinds = dict(zip((f"Q{n}" for n in range(9)), "iiiepgggg", strict=True))
    assert Counter(kinds[one] for _, one in drawn(twins, sample=10)) == {"i": 2, "e": 2, "p": 2, "g": 4}
    assert Counter(kinds[one] for _, one in drawn(twins, sample=36)) == {"i": 12, "e": 4, "p": 4, "g": 16}
    assert drawn(twins, sample=36) != drawn(twins, sample=36, seed=1)


def test_users_are_drawn_with_their_twins(twins):
    chosen = [tuple(sorted(draw_sample(twins, Evaluate(sample_users=1, seed=seed)))) for seed in range(8)]
    assert all(twin == f"{user}-twin" for user, twin in chosen) and len(set(chosen)) > 1


def test_a_refusal_group_of_both_kinds_is_of_neither():
    given = [("a", "g", "explicit"), ("b", "g", "implicit"), ("c", "h", "implicit"), ("d", None, "explicit")]
    keys = [Key(question=one, task="t", answer="A", group=group, explicitness=side) for one, group, side in given]
    keys.append(Key(question="e", task="t", answer="A", explicitness="implicit"))
    assert sides(keys) == {"a": None, "b": None, "c": "implicit", "d": "explicit", "e": "implicit"}
