"""The audit's page is read by people who have neither the files nor the command."""

from pathlib import Path

import pytest

from tests.report.pages import text_of

CHINESE = """
date: 2026-03-06
unit: 0.50
deal 1
Ann: JJ5 / 88864 / AQ973d
Bob: K92 / 55443 / TT77A
result: Ann +1, Bob -1
"""
TELESINA = """
game: telesina
chip_value: 0.25
date: 2026-03-13
deal 1
Ann: 7c Ah 8c Ad 9s, in 4
Bob: 7d Kh 8d Qs Js, in 4
vela: Jd
result: Ann -4, Bob +4
"""


@pytest.fixture
def page(run):
    def page(*arguments):
        run("audit", *arguments, "-o", "audit.html", "--force", status=None)
        return text_of(Path("audit.html").read_text("utf-8").partition("<body>")[2])

    return page


@pytest.mark.parametrize(
    ("text", "points", "stake"),
    [
        (CHINESE, "units", "One unit is worth 0.50"),
        ("result_in: money\n" + CHINESE, "money", "One unit is worth 0.50"),
        (TELESINA, "chips", "One chip is worth 0.25"),
    ],
)
def test_each_amount_says_what_it_counts(write, page, text, points, stake):
    said = page(write(text))
    assert f"Recorded {points} Computed {points} Overpaid money" in said
    assert f"Results are recorded in {points}. {stake}" in said


def test_it_gives_the_rules_of_the_chosen_deals_and_says_that_it_is_a_part(write, page):
    files = write("scoop: 7\n" + CHINESE), write(TELESINA, "other.txt")
    whole, part = page(*files), page(*files, "--since", "2026-03-10", "--player", "Ann")
    assert whole.startswith("Audit: 2 findings") and "Only:" not in whole
    assert "scoop 7" in whole and "flush beats a full house" in whole
    assert part.startswith("Part of an audit: 1 finding Only: Ann; from 2026-03-10.")
    assert "scoop 7" not in part


def test_an_all_clear_under_a_filter_is_only_for_what_it_chooses(write, page):
    files = write(CHINESE), write(TELESINA.replace("-4, Bob +4", "+4, Bob -4"), "other.txt")
    assert "Nothing is wrong in what the filters choose." in page(*files, "--game", "telesina")


def test_no_folder_is_named(write, page, tmp_path):
    write(CHINESE + "deal 1\nresult: Ann +2, Bob -2\n", "private/a.txt")
    write(CHINESE.replace("03-06", "03-07"), "private/b.txt")
    write("date,player,buy_in,cash_out\n2026-03-07,Ann,9,18\n2026-03-07,Bob,9,0\n", "private/c.csv")
    write(TELESINA + "chip_value: 2\nallow: late-setting\n", "private/d.txt")
    write(b"\0\1", "private/e.csv")
    write("scan", "private/f.pdf")
    for folder in "private", tmp_path / "private":
        said = page(folder, "--strict")
        assert "private" not in said
        assert "at a.txt:" in said and "at b.txt:" in said and "e.csv" in said
        assert "line 9 of d.txt was taken as it stands despite the doubt late-setting" in said


def test_it_says_what_an_import_left_out(write, run, page):
    run("import", write(CHINESE + "deal 2\nAnn: JJ5\nBob: K92\n"), "--skip-bad", status=1)
    said = page()
    assert "The database is incomplete: an import left out 1 deal or line." in said
    assert "Deal 2, 2026-03-06 error" in said
