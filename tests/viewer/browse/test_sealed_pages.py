"""The pages of a sealed split, and what `view` says of predictions."""

import re

import pytest
from viewing import browsing, in_process, text_of

# What the pages of the same split with its gold hold.
GOLD = 'class="key"|&check;|Evidence|evidence for|long pattern|Facts about|Outline cues|at the edge|Answer: |Spoken by'


def files_in(site):
    return {str(file.relative_to(site)): file.read_bytes() for file in site.rglob("*") if file.is_file()}


@pytest.mark.parametrize("kind", ["split", "parquet"])
def test_a_sealed_split_shows_all_that_is_public_and_no_gold(small, tmp_path, kind):
    sealed, site = tmp_path / "sealed", tmp_path / "site"
    assert in_process("export", small, "--sealed", "--twins", "--format", kind, "--out", sealed).returncode == 0
    done = in_process("view", sealed, "--export", site)
    assert (done.returncode, done.stderr) == (0, "") and "sealed, so it shows no answers" in done.stdout
    files = files_in(site)
    with browsing(sealed) as client:
        assert all(client.get(name).content == data for name, data in files.items())
        assert client.get("audit.html").status_code == client.get("twins/u0.html").status_code == 404
    page = files["users/u0.html"].decode()
    assert "This split is sealed" in page and b"This split is sealed" in files["index.html"]
    assert "Day 0 for 0." in page and "Which pet is it? A rabbit B hamster C parrot D tortoise" in text_of(page)
    media = set(re.findall(r'src="\.\./(media/.*?)"', page))
    assert len(media) == 8 and media <= files.keys() and b"Which pet is it?" in files["search/u0.js"]
    shown = (data.decode() for name, data in files.items() if not name.startswith(("media/", "static/")))
    assert not re.search(f"{GOLD}|audit.html|twins/|<p></p>|<small></small>", "".join(shown))


def test_the_split_with_its_gold_says_that_it_shows_the_answers(small, tmp_path):
    assert "It shows the answers" in in_process("view", small, "--export", tmp_path).stdout
    shown = (tmp_path / "users/u0.html").read_text() + (tmp_path / "search/u0.js").read_text()
    assert all(mark in shown for mark in GOLD.split("|")) and "sealed" not in shown


@pytest.mark.parametrize("name", ["", "predictions.jsonl", "mine.jsonl"])
def test_predictions_get_a_message_that_names_score(tmp_path, name):
    (tmp_path / (name or "predictions.jsonl")).write_text('{"user": "u0", "question": "Q0", "reply": "A"}\n' * 2)
    done = in_process("view", tmp_path / name, "--export", tmp_path / "site")
    assert done.returncode == 2 and "`cueforge score SPLIT PREDICTIONS --out RUN`" in done.stderr


def test_a_run_is_not_shown_with_a_sealed_split(small, scored, tmp_path):
    in_process("export", small, "--sealed", "--out", tmp_path / "sealed")
    done = in_process("view", scored, "--split", tmp_path / "sealed", "--export", tmp_path / "site")
    assert done.returncode == 2 and "is sealed, and viewing a run needs gold" in done.stderr
