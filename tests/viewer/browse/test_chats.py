"""Photo ids in the chats, and the questions on the twins' page."""

import re

import pytest
from published import sibling
from viewing import browsing, collecting, in_process, join, text_of

from cueforge.schemas import load_split


@pytest.mark.parametrize(("name", "ids"), [("mem-gallery", ["D1:IMG_001"]), ("locomo", [])])
def test_a_photo_has_its_id_only_where_answers_name_photos(tmp_path, name, ids):
    split = tmp_path / "split"
    assert in_process("import", sibling(tmp_path / "source", name), "--out", split).returncode == 0
    with browsing(split) as viewer, collecting(split, tmp_path / "study", "source") as study:
        pages = viewer.get(f"users/{load_split(split).users[0].id}.html"), study.get(f"{join(study, 'Ada')}/1")
    for page in pages:
        assert "<figure" in page.text and re.findall(r"<i>id:</i> (.*?)<", page.text) == ids


def test_the_twins_page_lists_the_questions_whose_answers_differ(small):
    twins = load_split(small).users[:2]
    with browsing(small) as client:
        cards = re.findall(r"<article.*?</article>", client.get("twins/u0.html").text, re.DOTALL)
    shown = {text_of(card).split()[0]: card for card in cards}
    assert list(shown) == ["Q0", "Q1", "Q2", "Q4"], "the implicit ones"
    for user in twins:
        letter = user.gold().keys[1].answer
        (text,) = (option.text for option in user.questions()[1].options if option.letter == letter)
        assert f"{user.id} {letter} {text}" in text_of(shown["Q1"]) and f'{user.id}.html#q2"' in shown["Q1"]
    assert len(set(re.findall(r'<img src="(.*?)"', shown["Q4"]))) == 2
