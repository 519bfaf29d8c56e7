"""The review in headless Chromium."""

import shutil

import pytest
import yaml
from fakes import fake_config
from made import SMALL
from playwright.sync_api import expect
from proxy import Hanging
from reviewing import stems, user_of
from running import call_main, save
from viewing import MARKUP, command, serving

from cueforge.factory import generate
from cueforge.schemas.io.store import Store
from cueforge.viewer.review.site import ReviewSite

pytestmark = pytest.mark.browser


@pytest.fixture
def out(job, tmp_path):
    return shutil.copytree(job / "split", tmp_path / "split")


def entries(split):
    return [(one["question"], one["decision"]) for one in yaml.safe_load((split / "gold/review.yaml").read_text())]


def press(page, key, then):
    page.keyboard.press(key)
    expect(page.locator("#ids")).to_have_text(then)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def test_a_session_by_keyboard(page, out):
    with command(out, "--review") as url:
        page.goto(url)
        expect(page.locator(".outline")).to_have_count(2)  # the user's cue, and the twin's
        expect(page.locator("main")).to_contain_text("twin's key")
        expect(page.locator("img").last).not_to_have_js_property("naturalWidth", 0)
        page.keyboard.press("o")
        expect(page.locator(".outline").first).to_be_hidden()
        press(page, "a", "u0 · Q1")
        expect(page.locator("h1")).to_contain_text(MARKUP)

        page.keyboard.press("r")
        page.keyboard.press("Control+a")
        page.keyboard.type("Is it a tractor?\n")
        expect(page.get_by_role("alert")).to_contain_text("Not saved: the stem says 'tractor'")
        page.keyboard.press("Control+a")
        page.keyboard.type("Which ride is it, and so on?")
        press(page, "Enter", "u0 · Q2")

        page.keyboard.press("p")
        expect(page.locator("audio").first).not_to_have_js_property("currentTime", 0)
        page.keyboard.press("n")
        page.keyboard.type("a dull sound")
        press(page, "Enter", "u0 · Q3")
        press(page, "d", "u0 · Q4")
        press(page, "u", "u0 · Q3")
        press(page, "ArrowLeft", "u0 · Q2")
        expect(page.locator("#verdict")).to_have_text("Dropped: a dull sound")
        assert entries(out) == [("Q0", "accept"), ("Q1", "reword"), ("Q2", "drop"), ("Q3", "drop"), ("Q3", "undo")]
        press(page, "ArrowLeft", "u0 · Q1")
        press(page, "a", "u0 · Q3")  # this keeps the rewording
        page.reload()
        expect(page.locator("#ids")).to_have_text("u0 · Q3")
        assert page.title() == "Review · Cueforge"
    call_main("review", out)
    assert stems(out, "u0-twin")["Q1"] == "Which ride is it, and so on?" and "Q2" not in stems(out, "u0")


def test_a_save_that_hangs_or_fails_is_shown_and_the_question_stays(page, out):
    app, hanging = ReviewSite(Store(out)).app, Hanging()
    app.view_functions["decide"] = lambda: hanging(lambda: ("", 503))
    with serving(app) as client:
        page.goto(str(client.base_url))
        expect(page.locator("#ids")).to_have_text("u0 · Q0")
        page.keyboard.press("a")
        expect(page.get_by_role("status")).to_contain_text("Not saved yet")
        expect(page.get_by_role("status")).to_contain_text("Not saved: the server does not answer")
        hanging.released.set()
    page.keyboard.press("d")
    expect(page.get_by_role("status")).to_contain_text("Not saved: the server cannot be reached")
    expect(page.locator("#ids")).to_have_text("u0 · Q0")


def test_a_sample_by_mouse_on_a_phone_gives_its_rate(page, out):
    page.set_viewport_size({"width": 390, "height": 720})
    with command(out, "--review", "--sample", 6, "--seed", 1) as url:
        page.goto(url)
        for number in range(6):
            expect(page.locator("#left")).to_have_text(f"{6 - number} undecided")
            expect(page.locator("#rate")).to_contain_text("no rate yet")
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            expect(button := page.locator(f"[data-key={'a' if number else 'd'}]")).to_be_in_viewport()
            button.click()
        expect(page.locator("#rate")).to_contain_text(
            rate := "5 were accepted as generated, before any fix: 83.3% (95%"
        )
    assert rate in call_main("review", out).stdout and rate in (out / "README.md").read_text()


def test_a_medium_is_asked_for_by_its_number(page, tmp_path):
    config = save(tmp_path / "config.yaml", fake_config() | {"generate": SMALL | {"users": 1}})
    before = generate(config, out := tmp_path / "split").users[0].media()
    with command(out, "--review") as url:
        page.goto(url)
        expect(page.locator("h1")).to_be_visible()
        page.keyboard.press("m")
        medium = page.locator("[data-number='1']").get_attribute("value")
        page.keyboard.press("1")
        expect(page.locator("figure mark").first).to_have_text("to be made again")
        assert "media made again: 1" in call_main("review", out, "--config", config).stdout
        press(page, "ArrowLeft", "u0001 · Q001")
        expect(page.locator("figure mark").first).to_have_text("made again")
    assert [one.id for one in user_of(out, "u0001").media() if one not in before] == [medium]
