"""Searching, filtering and keeping one's place, in headless Chromium."""

import json

import pytest
from evaluating import configured
from playwright.sync_api import expect
from published import put
from viewing import browsing, collecting, in_process, join, serving

from cueforge.evaluate import evaluate
from cueforge.schemas import load_split

pytestmark = pytest.mark.browser
PHONE, DESK = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
ROUNDS, QUESTIONS = 80, 130
SAID = ["Zoë's CAFÉ is on the Hauptstraße, by the station.", "我每天早上都喜欢喝咖啡。", "A party (1+1) at the cafe"]


@pytest.fixture(scope="module")
def talks(tmp_path_factory):
    """Two long chats between Ada and Bo, and a run that has one error for each and no right answer."""
    folder, texts = tmp_path_factory.mktemp("talks"), [*SAID, *(f"Line {n}." for n in range(len(SAID), ROUNDS))]
    turns = [{"speaker": ("Ada", "Bo")[n % 2], "dia_id": f"D1:{n + 1}", "text": text} for n, text in enumerate(texts)]
    turns[9]["blip_caption"] = "a red kite"
    talk = {"speaker_a": "Ada", "speaker_b": "Bo", "session_1": turns, "session_1_date_time": "1:56 pm on 8 May, 2023"}
    qa = [
        {"question": f"{('Who', 'When')[n % 2]} was no. {n}?", "answer": f"key{n}x", "category": 4}
        | {"evidence": ["D1:40", f"D1:{ROUNDS}"]}
        for n in range(QUESTIONS)
    ]
    source = put(folder, "talks.json", [{"sample_id": name, "conversation": talk, "qa": qa} for name in ("c1", "c2")])
    assert in_process("import", source, "--out", folder / "split").returncode == 0
    lines = (
        {"user": user.id, "question": question.id} | ({"reply": "no"} if n else {"reply": None, "error": "timeout"})
        for user in load_split(folder / "split").users
        for n, question in enumerate(user.questions())
    )
    (folder / "p.jsonl").write_text("\n".join(map(json.dumps, lines)))
    in_process("score", folder / "split", folder / "p.jsonl", "--out", folder / "run")
    return folder


@pytest.fixture(scope="module")
def served(talks):
    with browsing(talks, connect=serving) as client:
        yield str(client.base_url)


@pytest.fixture(scope="module", params=["served", "exported"])
def site(request, talks, served):
    if request.param == "served":
        return served
    assert in_process("view", talks, "--export", talks / "site").returncode == 0
    return f"{(talks / 'site').as_uri()}/"


def top(element):
    return pytest.approx(element.bounding_box()["y"], abs=2)


def centred(element):
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    return element


def found(page, query):
    """The links of the first user's hits."""
    page.get_by_label("Words to find").fill(query)
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_contain_text("2 of 2 users searched")
    return [link.removeprefix("c1, ") for link in page.locator("#hits a").all_inner_texts() if link.startswith("c1")]


def test_search_finds_words_in_any_order_phrases_ids_and_answers(page, site, talks):
    (question,) = (one.id for one in load_split(talks / "split").users[0].questions() if one.text == "When was no. 7?")
    hits = {
        "station zoe": ["D1:1"],
        "station party": [],
        "Café": ["D1:1", "D1:3"],
        "zoe\N{RIGHT SINGLE QUOTATION MARK}s hauptstrasse": ["D1:1"],
        '"the cafe"': ["D1:3"],
        "“hauptstraße by the” cafe": ["D1:1"],
        '"station the"': [],
        "art": ["D1:3"],
        '"art"': [],
        "(1+1)": ["D1:3"],
        "咖啡 早上": ["D1:2"],
        "咖啡喜欢": ["D1:2"],
        '"咖啡喜欢"': [],
        '"喜欢喝"': ["D1:2"],
        '"D1:7"': ["D1:7"],
        "d1:10:IMAGE": ["D1:10"],
        question: [question],
        "key7x": [question],
        '"c1"': ["c1"],
        "c2 party": [],
        "c1 party": ["D1:3"],
    }
    page.goto(f"{site}search.html")
    assert {query: found(page, query) for query in hits} == hits

    found(page, "station hauptstrasse cafe")
    expect(page.locator("#hits li").first.locator("mark")).to_have_text(["CAFÉ", "Hauptstraße", "station"])
    page.locator("#hits a").first.click()
    expect(page.locator(":target")).to_contain_text(SAID[0])
    for query, count in ("station zoe", 1), ("d1:10:image", 1), ("咖啡喜欢", 1), ('"the caf', 1), ('"the caf"', 0):
        page.get_by_label("Search this user").fill(query)
        expect(page.locator("#found")).to_have_text(f"{count} found")
    page.go_back()
    expect(page.locator("#hits li")).to_have_count(2)


def test_a_long_list_of_wrong_answers_comes_in_steps_and_is_filtered_whole(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}settings/1.html#errors")
    expect(page.locator("#errors")).to_be_in_viewport()
    shown = page.locator("[data-step]").first.locator(".card:visible")
    expect(shown).to_have_count(100)
    page.get_by_label("Filter answers").fill("when no.")
    page.get_by_role("button", name="Show more").click()
    count = shown.count()
    assert 100 < count < 200 and page.get_by_role("button", name="Show more").count() == 0
    link = centred(shown.nth(110).get_by_role("link"))
    text, place = link.inner_text(), top(link)
    link.click()
    expect(page.locator("h1")).to_have_text(text)
    expect(page.locator("section:target")).to_be_in_viewport()
    page.go_back()
    expect(shown).to_have_count(count)
    expect(link).to_be_in_viewport()
    assert link.bounding_box()["y"] == place


def test_two_speakers_differ_in_side_and_colour(page, served):
    page.goto(f"{served}users/c1.html")
    look = "message => [getComputedStyle(message).alignSelf, getComputedStyle(message).backgroundColor]"
    ada, bo, ada_again = (page.locator(f"#r{number} .message").evaluate(look) for number in (1, 2, 3))
    assert ada == ada_again and ada[0] != bo[0] and ada[1] != bo[1]


def test_following_evidence_keeps_the_filtered_questions_in_place(page, site):
    page.set_viewport_size(DESK)
    page.goto(f"{site}users/c1.html")
    page.get_by_label("Search this user").fill("when")
    card = centred(page.locator("#questions .card:visible").nth(40))
    text, place = card.inner_text(), top(card)
    card.get_by_role("link", name="D1:40").click()
    expect(page.locator("#r40:target")).to_be_in_viewport()
    expect(page.locator("#r41")).to_be_visible()
    assert (card.inner_text(), card.bounding_box()["y"]) == (text, place)
    page.get_by_role("link", name="Users").click()
    page.go_back()
    expect(card).to_be_in_viewport()
    assert card.inner_text() == text


@pytest.mark.parametrize("size", [PHONE, DESK], ids=["phone", "desk"])
def test_evidence_on_an_answers_page_leads_to_its_question_too(page, site, size):
    page.set_viewport_size(size)
    page.goto(f"{site}answers/c1/120.html")
    page.get_by_role("link", name="D1:40 in the timeline").click()
    expect(page.locator("#r40:target")).to_be_in_viewport()
    if size == PHONE:
        page.get_by_role("link", name="Questions", exact=True).click()
    expect(page.locator("#q120")).to_be_in_viewport(ratio=1)


def switch_back_and_forth(page):
    chats, questions = (page.get_by_role("link", name=name, exact=True) for name in ("Chats", "Questions"))
    question, round_ = page.locator("#questions .card").nth(30), page.locator("#history .round").nth(50)
    questions.click()
    among_questions = top(centred(question))
    chats.click()
    expect(page.locator("#history .round").first).to_be_in_viewport()
    among_chats = top(centred(round_))
    questions.click()
    assert question.bounding_box()["y"] == among_questions
    chats.click()
    assert round_.bounding_box()["y"] == among_chats


def test_on_a_phone_the_chats_and_the_questions_each_keep_their_place(page, served):
    page.set_viewport_size(PHONE)
    page.goto(f"{served}users/c1.html")
    switch_back_and_forth(page)
    card = centred(page.locator("#q90"))
    place = top(card)
    card.get_by_role("link", name=f"D1:{ROUNDS}").click()  # the first questions are then in view too
    expect(page.locator(f"#r{ROUNDS}")).to_be_in_viewport()
    page.get_by_role("link", name="Questions", exact=True).click()
    assert card.bounding_box()["y"] == place


def test_a_participant_keeps_their_place_too(page, talks, tmp_path):
    page.set_viewport_size(PHONE)
    with collecting(talks / "split", tmp_path, "source", connect=serving) as client:
        page.goto(f"{client.base_url.join(join(client, 'Ada'))}/1")
        switch_back_and_forth(page)


def test_the_filter_finds_lost_cues_among_repeats_and_a_phone_shows_them(page, small, tmp_path):
    evaluate(small, tmp_path, configured("oracle", "full", repeats=2, twins=False))
    page.set_viewport_size(PHONE)
    with browsing(tmp_path, connect=serving) as client:
        page.goto(f"{client.base_url}answers/u0.html")
        page.locator("#find").fill("not perceived")
        expect(page.locator("tr:visible small:first-of-type", has_text="implicit")).to_have_count(3)
        expect(page.locator("#found")).to_have_text("3 found")
        expect(page.get_by_text("cue not perceived").first).to_be_in_viewport(ratio=1)


def test_a_question_stays_in_view_beside_the_answers_of_many_settings(page, small, tmp_path):
    lines = ({"user": "u0", "question": "Q0", "reply": "A", "system": f"system{n}"} for n in range(16))
    (file := tmp_path / "predictions.jsonl").write_text("\n".join(map(json.dumps, lines)))
    in_process("score", small, file, "--out", tmp_path / "run")
    with browsing(tmp_path / "run", connect=serving) as client:
        page.set_viewport_size(DESK)
        page.goto(f"{client.base_url}answers/u0.html")
        row = page.locator("[data-find]").first
        row.locator("td").last.scroll_into_view_if_needed()
        assert page.locator(".scroll").evaluate("box => box.scrollLeft") > 0
        expect(row.locator("td").first).to_be_in_viewport(ratio=1)
        page.set_viewport_size(PHONE)
        assert page.locator(".scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
