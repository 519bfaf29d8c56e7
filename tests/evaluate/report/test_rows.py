"""Where a report's rows lead, and how they show what is missing or unknown."""

import csv
import re

from marked import finished, system

from cueforge.cli.main import main
from cueforge.evaluate.report.page import html
from cueforge.evaluate.report.terminal import table
from cueforge.schemas.records.answer import Cost, Verdict
from cueforge.schemas.records.result import Setup


def words(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


def lists(page):
    return {anchor: words(body) for anchor, body in re.findall(r'(?s)<section [^>]*id="(.*?)">(.*?)</section>', page)}


def row_links(page):
    results = page[page.index('id="results"') :].partition("</table>")[0]
    return re.findall('<a href="(.*?)">(.*?)</a>', results)


def three_settings():
    given = system("++", "++", 2, setting="perfect") + system("+-", "?_", 2, setting="poor")
    failing = system("+!", "+-", 2, setting="failing")
    return given + [one.model_copy(update={"error": "HTTP <500>"}) if one.status == "error" else one for one in failing]


def test_a_row_leads_to_its_own_wrong_answers_and_errors_across_users(tmp_path):
    finished(tmp_path, three_settings())
    page = (tmp_path / "report.html").read_text()
    assert row_links(page) == [("#wrong-2", "6 wrong"), ("#wrong-3", "2 wrong"), ("#errors-3", "2 errors")]
    found = lists(page)
    assert list(found) == ["wrong-2", "wrong-3", "errors-3"] and "left out" not in page
    for user in ("u0", "u1"):
        for question, given in ("explicit.1", "D"), ("implicit.0", "unparsed"), ("implicit.1", "missing"):
            assert f"{user} {question} {question[:8]} entity recall {given} A" in found["wrong-2"]
        assert f"{user} explicit.1 explicit entity recall HTTP &lt;500&gt;" in found["errors-3"]
    assert "explicit.0" not in found["wrong-2"] and "explicit.1" not in found["wrong-3"]


def test_a_long_list_is_cut_evenly_across_users_and_says_where_the_rest_is(tmp_path):
    finished(tmp_path, system("-" * 30, "-" * 30, users=5))
    (found,) = lists((tmp_path / "report.html").read_text()).values()
    assert "300 wrong answers" in found and "250 are left out. cueforge view RUN shows all" in found
    assert [found.count(f"u{user} ") for user in range(5)] == [10] * 5


def test_in_the_viewer_a_row_leads_to_its_page(tmp_path):
    _, result = finished(tmp_path, given := three_settings())
    page = html(result, given, [f"settings/{number}.html" for number in (1, 2, 3)])
    addresses = ["settings/1.html", "settings/2.html#wrong", "settings/3.html#wrong", "settings/3.html#errors"]
    assert [address for address, _ in row_links(page)] == addresses and not lists(page)


def test_a_comparisons_rows_lead_to_the_mistakes_of_their_own_run(tmp_path):
    for name, marks in ("first", "+-"), ("second", "-+"):
        finished(tmp_path / name, system("++", marks, 2))
    assert main(["report", str(tmp_path / "first"), str(tmp_path / "second"), "--out", str(tmp_path / "out")]) == 0
    page = (tmp_path / "out/report.html").read_text()
    assert row_links(page) == [("#wrong-1", "2 wrong"), ("#wrong-2", "2 wrong")]
    first, second = lists(page).values()
    assert first.startswith("first: m") and "implicit.1" in first and "implicit.0" not in first
    assert second.startswith("second: m") and "implicit.0" in second and "implicit.1" not in second


def test_missing_replies_are_wrong_and_every_table_counts_them(tmp_path):
    _, result = finished(tmp_path, system("++", "+_", 3, setting="a") + system("++", "++", 3, setting="b"))
    assert re.search(r"errors  missing\na +9/12 +75\.0 .* 0 +3\nb .* 0 +0\n", table(result))
    page = (tmp_path / "report.html").read_text()
    assert re.search(r"Errors Missing a 3 wrong 75\.0 .*? 9/12 0 0 3 b ", words(page))
    assert all("Missing replies: 3 of 12 (a)" in one for one in re.findall("(?s)<table>.*?</table>", page))
    with (tmp_path / "tables/results.csv").open() as file:
        assert [(row["Accuracy"], row["Missing"]) for row in csv.DictReader(file)] == [("75.0", "3"), ("100.0", "0")]
    for suffix, results in ("md", "| 0 | 3 |"), ("tex", r"& 0 & 3 \\"), ("csv", ",0,3,"):
        for name, text in ("results", results), ("tasks", "3 of 12"), ("differences", "3 of 12 vs 0"):
            written = (tmp_path / f"tables/{name}.{suffix}").read_text()
            assert text in re.sub(r"} \\\\\n.*?footnotesize", "", written)  # LaTeX wraps its footer
    _, result = finished(tmp_path, system())
    assert "Missing" not in (tmp_path / "tables/results.csv").read_text() and "missing" not in table(result).lower()


def test_what_nobody_measured_is_unknown_but_the_judges_cost_is_known(tmp_path):
    verdict = Verdict(score=1, status="ok", cost=Cost(calls=1, prompt_tokens=7))
    given = system("+", "+", 2, setting="theirs", scoring="overlap", refusal="No", verdict=verdict)
    given += system(
        "+", "+", 2, setting="ours", scoring="overlap", refusal="No", verdict=verdict, tokens_read=9, over_budget=1
    )
    setups = [Setup(setting="theirs", memory="m", unmeasured=True), Setup(setting="ours", memory="m", captions="brief")]
    _, result = finished(tmp_path, given, setups, models={"judge": {"backend": "openai", "name": "j"}})
    assert f"theirs unknown 100.0{' unknown' * 5} ours 9 100.0 - - 4 - -" in words(table(result))
    page = words((tmp_path / "report.html").read_text())
    assert "theirs" + " unknown" * 9 + " ours" in page.partition("What was read")[2]
    assert "theirs" + " unknown" * 12 + " 4 28 0" in page.partition("Costs")[2]
    assert "theirs m" + " unknown" * 7 + " ours" in page and "unknown 4/4" in page
    with (tmp_path / "tables/results.csv").open() as file:
        theirs, ours = csv.DictReader(file)
    assert {theirs[key] for key in ("Tokens read", "Answerer", "Captioner", "Captions", "Audio")} == {"unknown"}
    assert (ours["Tokens read"], ours["Captions"]) == ("9", "brief")
    for suffix in ("md", "tex"):
        assert re.search(
            "theirs . unknown . unknown . unknown .* unknown", (tmp_path / f"tables/results.{suffix}").read_text()
        )
