"""A run's files and its report, from made-up answers."""

import pytest
from marked import answers, finished, system

from cueforge.evaluate.report.terminal import differences_table, table
from cueforge.evaluate.runs.comparison import compare
from cueforge.evaluate.runs.files import ANSWERS, REPORT, RESULT, rescore
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.records.gold import LONG_PATTERN, REFUSAL
from cueforge.schemas.records.result import Setup, Tally


def test_every_two_settings_are_compared_question_by_question(tmp_path):
    given = (
        system("++++", "++--", setting="good")
        + system("++++", "+---", setting="poor")
        + system("++++", "+--!", setting="failed")
    )
    _, result = finished(tmp_path, given)
    sound, failed, _ = result.differences
    assert (sound.first, sound.second, sound.recall_at_k) == ("good", "poor", None)
    assert (sound.accuracy.value, sound.explicit.value, sound.implicit.value) == (0.125, 0, 0.25)
    assert sound.explicit.interval[0] < 0 < sound.explicit.interval[1]
    assert sound.implicit.interval[0] > 0
    good, poor = (row.estimates["implicit"].interval for row in result.rows[:2])
    assert poor[1] > good[0], "their own intervals overlap: only pairing tells them apart"
    assert (failed.accuracy.value, failed.implicit.interval, failed.explicit.value) == (None, None, 0)


def test_runs_are_compared_only_on_one_split_and_on_shared_questions(tmp_path):
    first, _ = finished(tmp_path / "first", system("++", "++"))
    second, _ = finished(tmp_path / "second", system("++", "+-") + system("++", "--", repeat=1))
    compared = compare([first, second])
    (found,) = compared.differences
    assert (found.runs, found.implicit.value, compared.notes) == ((first.url, second.url), 0.75, [])
    assert "75.0 (" in differences_table([found])
    other, _ = finished(tmp_path / "other", system("++", "++"), split_hash="1" * 64)
    disjoint, _ = finished(tmp_path / "disjoint", answers(LONG_PATTERN, "implicit", "++", user="u0"))
    for store, reason in ((other, "different splits"), (disjoint, "different questions")):
        compared = compare([first, store])
        assert not compared.differences
        assert reason in compared.notes[0]


def test_scoring_again_gives_the_same_files(with_plots, tmp_path):
    given = system("+-", "?-", evidence=("a",), ranking=("a", None))
    setup = Setup(setting="m", memory="m", k=1, cues_kept={"image": Tally(count=1, of=2)})
    store, result = finished(tmp_path, given + [one.model_copy(update={"repeat": 1}) for one in given], [setup])
    before = [store.read(name) for name in (RESULT, REPORT)]
    (tmp_path / REPORT).unlink()
    assert rescore(store) == result
    assert [store.read(name) for name in (RESULT, REPORT)] == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[1:], "should hold 20 different answers by m"),
        (lambda lines: [lines[1], *lines[1:]], "should hold 20 different answers by m"),
        (lambda lines: [*lines, lines[0].replace(b'"setting":"m"', b'"setting":"x"')], "0 different answers by x"),
        (lambda lines: [lines[0].replace(b'"repeat":0', b'"repeat":"0"'), *lines[1:]], "line 1 at /repeat"),
        (lambda lines: [*lines[:-1], lines[-1][:-9]], "line 20: is not valid JSON"),
    ],
)
def test_damaged_answers_are_rejected_and_the_result_is_kept(tmp_path, damage, message):
    store, _ = finished(tmp_path, system("+", "-"))
    before = store.read(RESULT)
    store.write(ANSWERS, b"\n".join(damage(store.read(ANSWERS).splitlines())))
    with pytest.raises(InvalidData, match=message):
        rescore(store)
    assert store.read(RESULT) == before


@pytest.mark.parametrize("users", [9, 10])
def test_table_and_page_say_when_intervals_are_unreliable(tmp_path, users):
    store, result = finished(tmp_path, system("+-", "+-", users))
    for text in (table(result), store.read(REPORT).decode()):
        assert ("fewer than 10 independent users (9)" in text) == (users == 9)
        assert (f"to {100 * result.rows[0].interval[1]:.1f}*" in text) == (users == 9)


def test_the_terminal_has_a_block_only_where_it_applies(tmp_path):
    titles = ("Recall/precision", "What was read", "where the cue was lost", "Refusals / false refusals")
    plain = table(finished(tmp_path / "plain", system("+-", "+-"))[1])
    assert not any(title in plain for title in titles)
    given = system("+-", "+-", evidence=("a",), ranking=("a",), cue="shown", unsent={"audio": 1})
    given += answers(REFUSAL, "implicit", "+++?", unanswerable=True, refusal="A")
    full = table(finished(tmp_path / "full", given, [Setup(setting="m", memory="m", k=3)])[1])
    assert all(part in full for part in (*titles, "75.0 / -", "100.0/33.3"))
    assert max(len(line) for line in full.splitlines() if "  " in line) <= 100


def test_a_run_that_only_retrieves_shows_retrieval_in_place_of_accuracy(tmp_path):
    given = [one for name in "ab" for one in system(".", ".", setting=name, evidence=("a",), ranking=(name,))]
    store, result = finished(tmp_path, given, [Setup(setting=name, memory="m", k=1) for name in "ab"])
    assert (result.differences[0].recall_at_k.value, result.differences[0].accuracy.value) == (1, None)
    for text in (table(result), store.read(REPORT).decode()):
        assert "100.0" in text
        assert "accuracy" not in text.lower()


def test_what_users_and_models_wrote_stays_text_on_the_page(with_plots, tmp_path):
    tag = "<script>x</script>"
    given = answers(LONG_PATTERN, "implicit", "?!", tag, setting=tag, reply=tag, error=tag)
    setup = Setup(setting=tag, memory=tag, events={tag: 1})
    store, _ = finished(tmp_path, given, [setup], notes=(tag,), settings={tag: {tag: tag}})
    page = store.read(REPORT).decode()
    assert "<script" not in page
    assert "&lt;script&gt;" in page
