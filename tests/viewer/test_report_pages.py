"""The report, the comparison and the leaderboard in headless Chromium, in narrow and wide windows."""

import re

import pytest
from marked import finished, system
from playwright.sync_api import expect
from viewing import in_process

from cueforge.schemas.records.result import Setup

pytestmark = pytest.mark.browser

LONG = "a_memory_with_a_very_long_name_and_no_place_to_break_it:Memory"
# For each visible table: how far it overflows, and where its parts are before and after it is scrolled to its end.
MEASURE = """() => [...document.querySelectorAll("table")].filter(table => table.checkVisibility()).map(table => {
  const box = table.parentElement, row = table.tBodies[0].rows[table.tHead ? 0 : 1];
  const inView = part => !part || (part.getBoundingClientRect().left >= box.getBoundingClientRect().left - 1
    && part.getBoundingClientRect().right <= box.getBoundingClientRect().right + 1);
  const hint = parseFloat(getComputedStyle(box, "::before").paddingTop) > 5;
  const first = inView(row.cells[1]), hidden = box.scrollWidth - box.clientWidth;
  box.scrollLeft = hidden;
  return {hidden, hint, first, heading: table.rows[0].cells[1].innerText, width: box.clientWidth,
    name: inView(row.cells[0]), caption: inView(table.caption), last: inView(row.cells[row.cells.length - 1])};
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    fields = {"evidence": ("a",), "ranking": ("a",), "cue": "shown"}
    for run, captions in ("first", "brief"), ("second", "detailed"):
        given = system("+++-", "+-?_", setting=LONG, **fields) + system("+++!", "++--", setting="short", **fields)
        setups = [Setup(setting=name, memory="m", captions=captions, k=1) for name in (LONG, "short")]
        finished(
            folder / run, given, setups, models={"answer": {"backend": "b", "name": f"organisation/{run}-model-7B"}}
        )
    in_process("report", folder / "first", folder / "second", "--out", folder / "out")
    return folder


@pytest.mark.parametrize("width", [390, 1280, 1920])
@pytest.mark.parametrize("file", ["first/report.html", "out/report.html", "out/leaderboard.html"])
def test_scores_follow_names_which_stay_in_view_and_all_else_can_be_reached(page, folder, file, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.goto((folder / file).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    results, *others = page.evaluate(MEASURE)
    assert results["heading"] == "Accuracy" and results["first"] and results["width"] > 0.9 * width
    assert not {"Questions", "Scored", "Right"} & {table["heading"] for table in others}
    for table in (results, *others):
        assert table["name"] and table["caption"] and table["last"], table
        assert table["hint"] == (table["hidden"] > 1) and (width < 1920 or not table["hidden"]), table
    assert width > 390 or results["hidden"]


@pytest.mark.parametrize("file", ["first/report.html", "out/report.html"])
def test_a_row_of_a_file_leads_to_its_errors_and_back(page, folder, file):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((folder / file).as_uri())
    last_user = page.locator("#errors-2").get_by_text("u9 explicit.3")
    expect(last_user).to_be_hidden()
    page.get_by_role("link", name="10 errors", exact=True).first.click()
    expect(page.locator("#errors-2 h3")).to_be_in_viewport()
    expect(last_user).to_be_visible()
    page.get_by_role("link", name="Back to the results").click()
    expect(page.locator("#results")).to_be_in_viewport()


def test_a_row_in_the_viewer_leads_to_its_settings_page(page, job, tmp_path):
    assert in_process("view", job, "--export", tmp_path).returncode == 0
    for file in ("report.html", "run.html"):
        page.goto((tmp_path / file).as_uri())
        page.locator("table").first.locator("tr", has_text="bm25").get_by_role("link", name="wrong").click()
        expect(page).to_have_url(re.compile(r"/settings/4\.html#wrong$"))
        expect(page.locator("h1")).to_contain_text("bm25")
        expect(page.locator("#wrong")).to_be_in_viewport()
