import csv
import datetime
import io
import random

import openpyxl
import pytest

from spacy_drop.formats import read_file

SALES = """# Sales

Sales by region (in thousands)

| Region | Revenue | Revenue | Growth | Opened | Code |
|---|---|---|---|---|---|
| Region | 2024 | 2025 |  |  |  |
| North \\| East | $1,200 | €1,500.50 | 25.0% | 4 Mar 2019 | 007 |
| South | $800 | (€20.00) | -102.5% | 30 Nov 2021 | 042 |
| Total | $2,000 | €1,480.50 |  |  |  |

# Staff

| Name | Start | Share |
|---|---|---|
| Ada | 14:05 | 0.3 |"""
DAY = datetime.datetime(2025, 3, 4, 14, 5)
ACCOUNTING = '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)'


@pytest.mark.parametrize("name", ["sales.xlsx", "sales.xls"])
def test_a_workbook_reads_as_it_looks(fixtures, name):
    assert read_file(fixtures / name).text == SALES


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1200000, "General", "1200000"),
        (-0.00001, "General", "-0.00001"),
        (2.675, "0.00", "2.68"),
        (-0.001, "0.00", "0.00"),
        (0.5, "#.##", "0.5"),
        (0.256, "0%", "26%"),
        (25, '0"%"', "25%"),
        (-5, '"£"0.00', "-£5.00"),
        (-5, "0;[Red]0", "-5"),
        (-5, "0;0-", "-5"),
        (-1234, ACCOUNTING, "$(1,234)"),
        (0, ACCOUNTING, "$-"),
        (2500000, '0.0,,"M"', "2.5M"),
        (2500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "2.5K"),
        (12, '0 "kg"', "12 kg"),
        (5551234, "000\\-0000", "555-1234"),
        (1.5, "# ?/?", "1.5"),
        (12000, "0.0E+00", "12000"),
        (True, "General", "TRUE"),
        (DAY, "dd/mm/yy", "2025-03-04"),
        (DAY, "m/d/yy h:mm AM/PM", "2025-03-04 2:05 PM"),
        (DAY, "mmm-yy", "Mar-2025"),
        (DAY, "[$-F800]dddd\\,\\ mmmm\\ d\\,\\ yyyy", "Tuesday, March 4, 2025"),
        (datetime.timedelta(hours=30, minutes=5), "[h]:mm", "30:05"),
    ],
)
def test_a_value_keeps_its_format(tmp_path, value, code, shown):
    book = openpyxl.Workbook()
    book.active.cell(1, 1, value).number_format = code
    book.save(tmp_path / "one.xlsx")
    assert read_file(tmp_path / "one.xlsx").text == f"# Sheet\n\n{shown}"


def test_far_cells_cost_nothing_and_hidden_sheets_are_left_out(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "first", "last"
    hidden = book.create_sheet("Old")
    hidden["A1"], hidden.sheet_state = 5, "hidden"
    book.save(tmp_path / "far.xlsx")
    assert read_file(tmp_path / "far.xlsx").text == "# Sheet\n\nfirst\nlast"


def test_a_new_header_starts_a_new_table(read):
    text = read(
        "two.csv", "Costs,\nItem,Fee\nTea,3\n,\nCake,4\n\nStaff\nName,Age\nAda,36\n\nNo tax."
    )
    assert text == (
        "Costs\n\n| Item | Fee |\n|---|---|\n| Tea | 3 |\n| Cake | 4 |\n\n"
        "Staff\n\n| Name | Age |\n|---|---|\n| Ada | 36 |\n\nNo tax."
    )


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_any_cells_survive_any_delimiter(read, delimiter):
    words = ["1,200", "1,5", "a; b", 'a "b"', "two\nlines", "plain", "7"]
    for seed in range(30):
        rng = random.Random(seed)
        rows = [["A", "B", "C"], *(rng.choices(words, k=3) for _ in range(5))]
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter).writerows(rows)
        lines = read("any.csv", file.getvalue()).splitlines()
        del lines[1]
        assert lines == ["| " + " | ".join(row).replace("\n", " ") + " |" for row in rows]


def test_a_quote_in_unquoted_tsv_is_a_character(read):
    assert '| "Big | 5 |\n| 3" pipe | 6 |' in read("a.tsv", 'Item\tN\n"Big\t5\n3" pipe\t6\n')
