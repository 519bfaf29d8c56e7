"""What the Submit button and the Enter key do, in headless Chromium."""

from contextlib import closing

import pytest
from handmade import handmade
from playwright.sync_api import expect
from published import sibling
from running import read
from viewing import collecting, folder_of, join, serving

from cueforge.formats.importing import import_split
from cueforge.viewer.study.site import Questionnaire

pytestmark = pytest.mark.browser


@pytest.fixture
def questionnaire(tmp_path):
    with closing(Questionnaire(folder_of(handmade(tmp_path / "split", users=1), tmp_path / "study"))) as questionnaire:
        yield questionnaire


@pytest.fixture
def client(questionnaire):
    with serving(questionnaire.app) as client:
        yield client


@pytest.fixture
def url(client):
    return str(client.base_url.join(f"{join(client, 'Ann')}/1"))


@pytest.fixture
def second_tab(browser):
    with browser.new_page() as page:
        yield page


def stored(tmp_path):
    (file,) = (tmp_path / "study/people").iterdir()
    return read(file)["forms"][0]


def texts(tmp_path):
    return sorted(reply["text"] for reply in stored(tmp_path)["replies"].values())


def answer_all(page, url):
    page.goto(url)
    for option in page.locator("input[value=A]").all():
        option.check()
    expect(page.locator("#tally")).to_have_text("9 of 9 saved")


def change_first(page):
    page.locator("input[value=B]").first.check()
    return page.locator("fieldset output").first


def submit(page):
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".tag").first).to_have_text("submitted")


def test_submit_makes_final_what_its_own_tab_shows(page, second_tab, url, questionnaire, tmp_path):
    answer_all(page, url)
    second_tab.goto(url)
    expect(change_first(second_tab)).to_have_text("Saved")
    assert texts(tmp_path) == ["A"] * 8 + ["B"]
    submit(page)
    assert texts(tmp_path) == ["A"] * 9

    second_tab.get_by_role("button", name="Submit").click()
    expect(second_tab.get_by_role("alert")).to_contain_text("already submitted with other answers")
    assert texts(tmp_path) == ["A"] * 9
    questionnaire.close()
    assert read(tmp_path / "study/result.json")["rows"][0]["letters"] == {"A": 9}


@pytest.mark.parametrize("status", [400, 503])
def test_submit_includes_an_answer_whose_save_was_lost(page, url, tmp_path, status):
    answer_all(page, url)
    before = stored(tmp_path)["replies"]
    page.route("**/answer", lambda route: route.fulfill(status=status, body="Not saved"))
    expect(change_first(page)).to_contain_text("Not saved")
    submit(page)
    assert texts(tmp_path) == ["A"] * 8 + ["B"]
    assert sum(reply == before[question] for question, reply in stored(tmp_path)["replies"].items()) == 8


def test_a_submission_that_does_not_arrive_says_so_and_is_repeated(page, url, tmp_path):
    answer_all(page, url)
    page.route("**/submit", lambda route: route.abort())
    change_first(page)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#connection")).to_contain_text("Trying again. Your form is not submitted yet.")
    assert not stored(tmp_path)["submitted"]
    page.unroute("**/submit")
    expect(page.locator(".tag").first).to_have_text("submitted")
    assert texts(tmp_path) == ["A"] * 8 + ["B"]


def test_enter_on_an_option_does_not_submit(page, url, tmp_path):
    answer_all(page, url)
    page.evaluate("document.forms[0].addEventListener('submit', () => { window.submitted = true })")
    page.locator("input[value=A]").last.press("Enter")
    assert page.evaluate("window.submitted") is None and page.url == url
    expect(change_first(page)).to_have_text("Saved")
    assert not stored(tmp_path)["submitted"]
    page.get_by_role("button", name="Submit").press("Enter")
    expect(page.locator(".tag").first).to_have_text("submitted")


def test_enter_in_a_text_is_a_new_line_and_the_text_on_the_page_is_submitted(page, tmp_path):
    import_split(sibling(tmp_path / "locomo", "locomo"), tmp_path / "split")
    with collecting(tmp_path / "split", tmp_path / "study", captions="source", connect=serving) as client:
        form = f"{join(client, 'Ann')}/1"
        page.goto(str(client.base_url.join(form)))
        boxes = page.locator("textarea").all()
        for box in boxes:
            box.fill("mine")
        boxes[0].press_sequentially("\ntoo")
        expect(page.locator("#tally")).to_have_text(f"{len(boxes)} of {len(boxes)} saved")
        assert not stored(tmp_path)["submitted"]
        client.post(f"{form}/answer", data={"question": 1, "text": "another tab's", "seconds": 1})
        submit(page)
    assert texts(tmp_path) == ["mine"] * (len(boxes) - 1) + ["mine\ntoo"]


def test_enter_after_a_name_only_continues(page, client, url, tmp_path):
    page.goto(str(client.base_url))
    for _ in range(2):
        page.get_by_label("Your name or code").fill("Anm")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert len(list((tmp_path / "study/people").iterdir())) == 1
        expect(page.get_by_role("alert")).to_contain_text("Nobody has begun under that name")
    page.get_by_label("Your name or code").fill("ann")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Your forms, Ann")
