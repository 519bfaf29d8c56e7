import os
import shutil
from urllib.parse import urlsplit

import pytest
from fakes import fake_config
from handmade import handmade
from running import edit
from viewing import MARKUP

from cueforge.audit import audit
from cueforge.evaluate import evaluate

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.fixture(scope="package")
def job(tmp_path_factory):
    """Two users with twins, their audit and a run. One message and one question hold markup. Tests only read it."""
    folder = tmp_path_factory.mktemp("job")
    split = handmade(folder / "split", users=2)
    for user in (split / "public/users").iterdir():
        edit(user / "dialogues.json", lambda sessions: sessions[0]["rounds"][0]["messages"][1].update(text=MARKUP))
        edit(user / "questions.json", lambda questions: questions[1].update(text=f"Which ride? {MARKUP}"))
    audit(split, models=False)
    memories = ["no-context", "oracle", "full", "bm25", "paraphrasing:Paraphrasing"]
    evaluate(split, folder / "run", fake_config() | {"evaluate": {"memories": memories, "k": 2}})
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        # Chromium's sandbox refuses to start for root.
        yield playwright.chromium.launch(executable_path=CHROMIUM, chromium_sandbox=os.getuid() != 0)


@pytest.fixture
def page(browser):
    """It fails a test in which a script fails, the security policy blocks something, or another host is called."""
    page, errors, asked = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    page.on("request", lambda request: asked.append(urlsplit(request.url).hostname))
    yield page
    page.close()
    assert not errors and set(asked) <= {"127.0.0.1", None}
