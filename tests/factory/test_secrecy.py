"""What is published of a split gives away neither its answers, nor those of another part, nor a key."""

import pytest
from fakes import fake_config
from hypothesis import given
from hypothesis import strategies as st
from made import SMALL
from running import outputs, read

from cueforge.audit import audit
from cueforge.configs.loading import load_config, presets
from cueforge.factory import generate
from cueforge.factory.common.seeds import seed_of_part
from cueforge.schemas.base import is_guessable
from cueforge.schemas.errors import UsageError

SECRET = 2**100 + 7340912


def make(out, seed, **settings):
    return generate(fake_config() | {"seed": seed, "generate": {"users": 1, **settings}}, out)


def letters(split):
    return [key.answer for user in split.users for key in user.gold().keys]


def test_no_preset_has_a_seed():
    assert {load_config(name).seed for name in presets()} == {None}


def test_each_new_split_draws_a_long_seed_and_its_card_names_only_a_guessable_one(tmp_path):
    first, second, weak = (tmp_path / name for name in ("first", "second", "weak"))
    assert letters(make(first, None)) != letters(make(second, None))
    seed = read(first / "gold/config.json")["seed"]
    assert seed.bit_length() > 96
    assert [name for name, data in outputs(first).items() if str(seed).encode() in data] == []
    make(weak, 7340912, **SMALL)
    audit(weak, out=tmp_path / "audit", models=False)
    cards = [(folder / "README.md").read_text() for folder in (first, weak, tmp_path / "audit")]
    assert ["guessable" in card for card in cards] == [False, True, True]


def test_dev_with_its_gold_tells_nothing_of_test(tmp_path):
    dev, test = (make(tmp_path / part, SECRET, part=part, users=2) for part in ("dev", "test"))
    files = (path for path in (tmp_path / "dev").rglob("*") if path.is_file())
    assert not any(str(SECRET).encode() in path.read_bytes() for path in files)
    same = [one == other for one, other in zip(letters(dev), letters(test), strict=True)]
    assert sum(same) < len(same) / 2
    assert make(tmp_path / "dev", SECRET, part="dev", users=2).hash == dev.hash
    assert generate(tmp_path / "dev/gold/config.json", tmp_path / "again").hash == dev.hash
    published = read(tmp_path / "dev/gold/config.json")["seed"]
    with pytest.raises(UsageError, match="that of a dev split"):
        make(tmp_path / "other", published, part="test")
    generate(
        fake_config() | {"seed": None, "generate": SMALL | {"users": 1, "part": "test"}},
        tmp_path / "again",
        overwrite=True,
    )
    assert read(tmp_path / "again/gold/config.json")["seed"] != published


@given(st.integers(-(2**130), 2**130))
def test_the_seed_of_dev_is_another_one_that_is_as_guessable_and_stays_itself(seed):
    stored = seed_of_part(seed, "dev")
    assert stored != seed == seed_of_part(seed, "test")
    assert (seed_of_part(stored, "dev"), is_guessable(stored)) == (stored, is_guessable(seed))


def test_a_key_under_options_is_stored_nowhere_and_does_not_stop_a_repeat(tmp_path):
    config = fake_config(api_key="hunter2") | {"generate": SMALL | {"users": 1}}
    assert generate(config, tmp_path).hash == generate(config, tmp_path).hash
    assert not any(b"hunter2" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
