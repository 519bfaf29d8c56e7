"""The pages in headless Chromium."""

import json
import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from running import read
from viewing import MARKUP, command, in_process

from cueforge.schemas import load_split

pytestmark = pytest.mark.browser


def plays(page):
    clip = page.locator("audio").first
    clip.evaluate("audio => audio.play()")
    clip.evaluate("audio => new Promise(done => audio.currentTime ? done() : audio.ontimeupdate = done)")
    return clip.evaluate("audio => audio.duration > 0 && !audio.error")


def browse(page, start):
    page.goto(start)
    page.get_by_role("link", name="Users").click()
    page.get_by_role("link", name="Kim").first.click()
    expect(page.locator("#r1")).to_contain_text(MARKUP)
    assert page.title() == "Kim · Cueforge" and plays(page)

    outline, photo = page.locator("#r1 .outline"), page.locator("#r1 img")
    expect(outline).to_be_hidden()
    page.get_by_label("Outline cues").check()
    expect(photo).not_to_have_js_property("naturalWidth", 0)
    inner, outer = outline.bounding_box(), photo.bounding_box()
    place = (inner["x"] - outer["x"]) / outer["width"], inner["height"] / outer["height"]

    page.get_by_label("Search this user").fill("which FRUIT")
    expect(page.locator("[data-find]:visible")).to_have_count(1)
    page.locator("#q4 .evidence").click()
    expect(page.locator("#r4:target")).to_be_in_viewport()

    page.get_by_role("link", name="Twins side by side").click()
    expect(page.get_by_label("Outline cues")).to_be_checked()
    expect(page.locator(".pair:visible")).to_have_count(3)
    page.get_by_label("Equal rounds too").check()
    expect(page.locator(".pair:visible")).to_have_count(6)

    page.get_by_role("link", name="Search").click()
    page.get_by_label("Words to find").fill("<script>")
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_have_text("8 found; 4 of 4 users searched.")
    expect(page.locator("#hits li").first).to_contain_text(MARKUP)

    page.get_by_role("link", name="Run", exact=True).click()
    page.get_by_role("link", name="Kim").first.click()
    page.get_by_role("link", name="Which pet is it?").first.click()
    expect(page.locator("article", has_text="full:")).to_contain_text("The cue was not perceived")
    return place


def test_browsing_a_job_and_its_export(page, job, tmp_path):
    box = load_split(job / "split").users[0].gold().media[0].cues[0].box
    place = pytest.approx((box.left, box.bottom - box.top), abs=0.01)
    with command(job) as url:
        assert browse(page, url) == place
    in_process("view", job, "--export", tmp_path)
    assert browse(page, (tmp_path / "index.html").as_uri()) == place


def test_no_page_is_wider_than_a_phone(page, job, tmp_path):
    page.set_viewport_size({"width": 360, "height": 700})
    names = "run", "report", "index", "search", "audit", "users/u0", "twins/u0", "answers/u0", "answers/u0/2"
    with command(job) as url:
        for name in (*names, "settings/1"):
            page.goto(f"{url}{name}.html")
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name


def test_answer_reload_restart_submit_and_score(page, job, tmp_path):
    study, user = (job / "split", "--collect", tmp_path), load_split(job / "split").users[0]
    keys = {key.question: key.answer for key in user.gold().keys}
    right = {(one.text, bool(one.options[0].image)): keys[one.id] for one in user.questions()}

    def choose(number, wrong=False):
        card = page.locator("fieldset").nth(number)
        letter = right[card.locator("p").text_content(), card.locator("img").count() > 0]
        card.locator(f"input:not([value={letter}])" if wrong else f"[value={letter}]").first.check()
        return card.locator("output")

    with command(*study, stop=signal.SIGKILL) as url:
        page.goto(url)
        page.get_by_label("Your name or code").fill("=1+1 <b>")
        page.get_by_role("button", name="Begin").click()
        expect(page.locator("h1")).to_have_text("Your forms, =1+1 <b>")
        page.get_by_role("link", name="Kim").first.click()
        assert plays(page)
        for number in range(3):
            expect(choose(number, wrong=True)).to_have_text("Saved")
        page.reload()
        expect(page.locator("input:checked")).to_have_count(3)
    expect(choose(1)).to_contain_text("Not saved yet")
    with command(*study, port=urlsplit(url).port):
        expect(page.locator("#tally")).to_have_text("3 of 9 saved")
        page.reload()
        expect(page.locator("input:checked")).to_have_count(3)
        for number in range(2, 9):
            choose(number)
        page.get_by_role("button", name="Submit").click()
        expect(page.locator(".tag").first).to_have_text("submitted")
    (row,) = json.loads(in_process("report", tmp_path, "--json").stdout)["rows"]
    assert (row["correct"], row["questions"], row["people"]["count"]) == (8, 9, 1)
    (file,) = (tmp_path / "people").iterdir()
    assert all(reply["seconds"] > 0 and reply["saved"] for reply in read(file)["forms"][0]["replies"].values())
