"""A study's pages in headless Chromium, when the server or the participant does something unexpected.

The browser's clock is moved forward wherever a page would wait.
"""

import pytest
from playwright.sync_api import expect
from proxy import Hanging, away, login_page, losing_replies, proxying, working
from running import read
from viewing import collecting, join, serving

pytestmark = pytest.mark.browser
ALL_SAVED = "The server is back. All your answers are saved."


def behind_a_proxy(app):
    """The proxy stands for the network here, so the server sees the origin that it expects."""
    inner = app.wsgi_app

    def direct(environ, respond):
        return inner(environ | {"HTTP_ORIGIN": f"http://{environ['HTTP_HOST']}"}, respond)

    app.wsgi_app = direct
    return serving(app)


@pytest.fixture
def client(twins, tmp_path):
    with collecting(twins, tmp_path, connect=behind_a_proxy) as client:
        yield client


@pytest.fixture
def proxy(client):
    with proxying(str(client.base_url)) as proxy:
        yield proxy


@pytest.fixture
def url(client, proxy):
    return f"{proxy.url}{join(client, 'Ann')}/1"


@pytest.fixture
def form(page, url):
    page.clock.install()
    page.goto(url)
    return page


def stored(tmp_path):
    (file,) = (tmp_path / "people").iterdir()
    return read(file)["forms"][0]


def texts(tmp_path):
    return "".join(sorted(reply["text"] for reply in stored(tmp_path)["replies"].values()))


def choose(page, letter, *numbers):
    for number in numbers:
        page.locator(f"[name=q{number}][value={letter}]").check()


def wait_for(page, selector, text):
    """Let time pass until the element has the text."""
    for _ in range(300):
        if page.locator(selector, has_text=text).count():
            return
        page.clock.fast_forward(1000)
        page.wait_for_timeout(50)
    expect(page.locator(selector)).to_contain_text(text)


def notice(page, text):
    wait_for(page, "#connection", text)
    expect(page.locator("#connection")).to_be_in_viewport()


@pytest.mark.parametrize("fault", [away, login_page, losing_replies])
def test_saves_that_fail_are_shown_and_repeated_and_their_time_counts_once(form, proxy, tmp_path, fault):
    proxy.treat = fault
    choose(form, "B", 1, 9)
    notice(form, "not answering. Trying again. 2 answers are not saved yet.")
    expect(form.locator("fieldset output").first).to_contain_text("Not saved yet")
    spent = form.evaluate("Object.values(localStorage).map(change => JSON.parse(change).seconds)")
    proxy.treat = working
    notice(form, ALL_SAVED)
    assert texts(tmp_path) == "BB" and form.evaluate("localStorage.length") == 0
    seconds = [reply["seconds"] for reply in stored(tmp_path)["replies"].values()]
    assert sorted(seconds) == pytest.approx(sorted(spent), abs=0.001)


def test_a_page_whose_link_is_revoked_says_so(form, proxy):
    proxy.treat = lambda forward: (404, [("Content-Type", "text/plain")], b"This link is not valid.")
    choose(form, "B", 1)
    notice(form, "This link is not valid. Trying again. 1 answer is not saved yet.")


def test_a_save_that_hangs_is_shown_and_does_not_undo_a_later_one(form, proxy, tmp_path):
    proxy.only, proxy.treat = "/answer", (hanging := Hanging())
    choose(form, "A", 1)
    notice(form, "not answering. Trying again. 1 answer is not saved yet.")
    assert hanging.arrived.wait(60)
    proxy.treat = working
    choose(form, "B", 1)
    notice(form, ALL_SAVED)
    assert not hanging.delivered.is_set()
    hanging.released.set()
    assert hanging.delivered.wait(60) and texts(tmp_path) == "B"


def test_a_submission_that_hangs_is_shown_and_repeated(form, proxy, tmp_path):
    # Photos that hung until the test's end would take all six of the browser's connections.
    proxy.only, proxy.treat = ("/answer", "/submit", "/alive"), (hanging := Hanging())
    choose(form, "A", *range(1, 10))
    form.get_by_role("button", name="Submit").click()
    notice(form, "not answering. Trying again. Your form is not submitted yet.")
    expect(form.locator("[name=q1][value=B]")).to_be_disabled()
    proxy.treat = working
    wait_for(form, ".tag", "submitted")
    before = stored(tmp_path)
    hanging.released.set()
    assert hanging.delivered.wait(60) and stored(tmp_path) == before and texts(tmp_path) == "A" * 9


def test_a_page_that_is_only_read_notices_too_and_loads_its_lost_photos_again(page, proxy, url):
    page.clock.install()
    proxy.only, proxy.treat = ("/alive", *(f"/1/{number}" for number in range(30))), away
    page.goto(url)
    notice(page, "The server is not answering.")
    expect(photo := page.locator("#history img").first).to_have_js_property("naturalWidth", 0)
    proxy.treat = working
    notice(page, ALL_SAVED)
    expect(photo).not_to_have_js_property("naturalWidth", 0)


def test_unsaved_answers_outlive_their_page_unless_another_has_answered_since(form, client, proxy, url, tmp_path):
    form.on("dialog", lambda dialog: dialog.accept())
    proxy.only, proxy.treat = "/answer", away
    choose(form, "B", 1, 2)
    form.goto("about:blank")
    elsewhere = {"question": 2, "text": "C", "seconds": 1, "page": "other"}
    client.post(f"{url.removeprefix(proxy.url)}/answer", data=elsewhere)
    proxy.treat = working
    form.goto(url)
    wait_for(form, "#tally", "2 of 9 saved")
    assert [one.input_value() for one in form.locator("input:checked").all()] == ["B", "C"] == list(texts(tmp_path))
    expect(form.locator("#p2")).to_contain_text('Your answer "B" was not saved')


def test_errors_at_submit_stand_beside_their_questions(form, tmp_path):
    def marked():
        return [one.get_attribute("id") for one in form.locator(".problem:visible").all()]

    form.set_viewport_size({"width": 390, "height": 700})
    choose(form, "A", 1, 3, 4, 5, 6, 8, 9)
    form.get_by_role("button", name="Submit").click()
    expect(form.locator("#p2")).to_have_text("Answer this question.")
    expect(form.locator("#p2")).to_be_in_viewport()
    assert marked() == ["p2", "p7"] and form.evaluate("document.activeElement.name") == "q2"
    choose(form, "A", 2, 7)
    assert marked() == []

    form.locator("[name=q3][value=A]").evaluate("option => option.value = 'Z'")  # only the server can find this one
    form.get_by_role("button", name="Submit").click()
    expect(form.locator("#p3")).to_have_text("Choose one of the options.")
    expect(form.locator("#p3")).to_be_in_viewport()
    assert marked() == ["p3"] and not stored(tmp_path)["submitted"]
    choose(form, "B", 3)
    form.get_by_role("button", name="Submit").click()
    expect(form.locator(".tag")).to_have_text("submitted")


def test_the_welcome_form_keeps_its_errors_and_waits_for_the_server(page, proxy):
    page.clock.install()
    page.goto(proxy.url)
    name = page.get_by_label("Your name or code")
    name.fill("  ")
    page.get_by_role("button", name="Begin").click()
    expect(name).to_have_accessible_description("Give a name or a code, of up to 80 characters.")
    page.wait_for_load_state()
    proxy.treat = away
    name.fill("Ann")
    page.get_by_role("button", name="Begin").click()
    notice(page, "The server is not answering.")
    expect(name).not_to_be_editable()
    proxy.treat = working
    page.clock.fast_forward(2000)
    expect(page.locator("h1")).to_have_text("Your forms, Ann")


def test_a_double_click_on_begin_enrols_once_and_leads_to_the_forms(page, proxy, tmp_path):
    def slow_reply(forward):
        """The first Begin enrols, and its reply is still on its way when the second is pressed."""
        proxy.treat, reply = working, forward()
        return hanging(lambda: reply)

    hanging = Hanging()
    page.goto(proxy.url)
    page.get_by_label("Your name or code").fill("Ann")
    page.route("**/second", lambda route: route.fulfill() if hanging.arrived.wait(60) else None)
    proxy.only, proxy.treat = "/", slow_reply
    page.get_by_role("button", name="Begin").evaluate("""begin => {
        const press = () => begin.click();
        begin.form.addEventListener("formdata", () => fetch("second").then(press), { once: true });
        setTimeout(press);
    }""")
    expect(page.locator("h1")).to_have_text("Your forms, Ann")
    assert not hanging.delivered.is_set() and len(list((tmp_path / "people").iterdir())) == 1
    hanging.released.set()

    page.goto(proxy.url)
    page.get_by_label("Your name or code").fill("Ann")
    page.get_by_role("button", name="Begin").click()
    expect(page.get_by_role("alert")).to_contain_text("That name is taken")


@pytest.mark.parametrize("width", [390, 1280])
def test_a_picture_option_is_enlarged_without_being_chosen(browser, url, width):
    with browser.new_page(viewport={"width": width, "height": 800}, has_touch=True) as page:
        page.goto(url)
        small, dialog = page.get_by_role("link", name="Picture B Enlarge"), page.get_by_role("dialog")
        small.locator("img").tap()
        large = dialog.get_by_role("img", name="Picture B")
        expect(large).not_to_have_js_property("naturalWidth", 0)
        assert 2 * small.bounding_box()["width"] < large.bounding_box()["width"] <= width
        assert large.evaluate("picture => picture.src") == small.evaluate("link => link.href")
        dialog.get_by_role("button", name="Close").tap()
        expect(dialog).to_be_hidden()

        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('input')"):  # the option itself comes before its picture
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(dialog.get_by_role("img", name="Picture C")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("link", name="Picture C Enlarge")).to_be_focused()
        assert not page.locator("input:checked").count()
        assert page.evaluate("document.documentElement.scrollWidth") == width
        page.locator(".pictures label").nth(1).tap()
        expect(page.locator("#tally")).to_have_text("1 of 9 saved")
