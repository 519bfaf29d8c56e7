"""Tables as Markdown, CSV and LaTeX files."""

import csv

from marked import finished, system


def test_a_name_stays_text_in_every_form_and_a_negative_number_a_number(with_plots, tmp_path):
    names = ["=1+1", "-2", " @x", "a|b\n<i>*c*", r"[1] 5% & \input{x}_$"]
    finished(tmp_path, [one for name in names for one in system(implicit="++++", setting=name)])
    with (tmp_path / "tables/results.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["Setting"] for row in rows] == ["'=1+1", "'-2", "' @x", *names[3:]]
    assert (rows[0]["Gap"], rows[0]["Gap users"]) == ("-25.0", "10")
    assert r"| a\|b \<i\>\*c\* | 80 | 87.5 (" in (tmp_path / "tables/results.md").read_text()
    assert r"{[}1] 5\% \& \textbackslash{}input\{x\}\_\$ & 80 & 87.5 (" in (tmp_path / "tables/results.tex").read_text()


def test_a_table_that_no_longer_applies_is_removed_and_errors_give_no_figure(tmp_path):
    finished(tmp_path, system() + system(setting="other"))
    assert (tmp_path / "tables/differences.tex").exists()
    finished(tmp_path, system(implicit="+++!"))
    assert not (tmp_path / "tables/differences.tex").exists()
    assert "| m (incomplete) | 80 | - | 75.0 (" in (tmp_path / "tables/results.md").read_text()
