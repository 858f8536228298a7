"""Tables that wrapping has spread over more lines than they have rows."""

import textwrap
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.document import read_document
from spacy_drop.document.writing import write_table
from spacy_drop.mentions import Extent

PROSE = (
    "The depots were all counted in the last week of the year, and the figures below have been "
    "checked against the books by the auditors, who found nothing in them that they would wish to "
    "bring to the notice of the board or of the members at the meeting that is to be held in the "
    "spring, and who have signed the accounts on that footing."
)
LABELS = ["Road", "Ocean freight", "Cost of goods sold", "Rent", "Wages and pensions", "Fuel"]
HEADERS = ["Budget", "Actual", "Last year", "Forecast", "Change"]


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def read_wrapped(table, width):
    return read_document(wrapped(f"{PROSE}\n\n{table}", width))


def rows(table, width):
    return read_wrapped(table, width).text.split("\n")[1:]


@st.composite
def tables(draw):
    count = draw(st.integers(2, len(HEADERS)))
    amounts = st.lists(st.integers(1, 999_999).map("{:,}".format), min_size=count, max_size=count)
    labels = draw(st.lists(st.sampled_from(LABELS), min_size=3, unique=True))
    return [["Item", *HEADERS[:count]], *([label, *draw(amounts)] for label in labels)]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(tables(), st.sampled_from(["tabs", "aligned", "leaders", "pipes"]), st.integers(41, 70))
def test_a_wrapped_table_keeps_its_cells(table, style, width):
    assert rows(write_table(table, style).text, width) == [" | ".join(row) for row in table]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(tables(), st.sampled_from(["aligned", "leaders"]))
def test_a_whole_table_in_wrapped_prose_is_left_alone(table, style):
    text = write_table(table, style).text
    source = f"{wrapped(PROSE, max(map(len, text.splitlines())))}\n\n{text}"
    assert read_document(source).text.split("\n")[1:] == [" | ".join(row) for row in table]


STATEMENT = """\
                                             2024          2023
Operations
Net loss                                $ (21,340)    $ (33,905)
Depreciation and amortization               4,112         3,560
Stock-based compensation                    7,985            --
                                        ----------    ----------
Net cash used in operations                (9,243)      (30,345)"""


@pytest.mark.parametrize("width", [41, 53, 60])
def test_a_statement_keeps_its_header_and_its_section(width):
    assert rows(STATEMENT, width) == read_document(STATEMENT).text.split("\n")


def test_a_moved_cell_is_found_in_the_source():
    source = wrapped(f"{PROSE}\n\n{STATEMENT}", 53)
    document, start = read_document(source), source.index("3,560")
    cell = document.located(Extent(start, start + 5))
    assert document.label(cell) == "Operations, Depreciation and amortization, 2023"
    assert document.original(cell).of(source) == "3,560"


def test_a_tab_that_became_one_space_parts_cells():
    table = (
        "Trailer\tCarrier\tArrived\tPallets\nT-101\tBluehaul\t22:15\t26\n"
        "T-104\tKestrel Freight\t02:45\t33\nT-105\tNorthway\t04:50\t22"
    )
    assert rows(table, 67) == table.replace("\t", " | ").split("\n")


def test_an_amount_whose_column_is_in_doubt_gets_none():
    table = [
        ["Estate", "Hectares planted", "Average age", "Fair value", "Last valuation"],
        ["Kaiwera", "12,000", "19", "216,000", "201,000"],
        ["Mangatu", "8,500", "11", "76,500", "70,250"],
        ["Tokoiti", "4,000", "23", "98,000", "91,400"],
        ["Leased", "300", "", "5,125", ""],
    ]
    document = read_wrapped(write_table(table, "aligned").text, 41)
    start = document.text.index("5,125")
    assert document.label(Extent(start, start + 5)) == "Leased"


@pytest.mark.parametrize(
    "table",
    [
        "Subject | Entered | Absent | Mean mark | Last year\n--- | --- | --- | --- | ---\n"
        "History | 88 | 2 | 57.1 | 58.4\nSpanish | 41 | 3 | 52.0 | 56.6",
        "Key figure | Unit | This quarter | Last quarter\nSales\nHeat | GWh | 4,120 | 4,000\n"
        "Cooling | GWh | 210 | 175",
        "site,inverter,size_kw,expected_kwh,actual_kwh,alarms\nCoorong,Helio,99,7400,6105,7\n"
        "Banksia Primary,Sunvertical,3000,225000,231000,64000\nDune,Voltix,6,450,468,0",
        '"Channel","Spend","Impressions","Clicks","Orders"\n'
        '"Search","8,400","312,000","21,840","1,512"\n"Video","31,200","6,240,000","43,680","780"',
    ],
    ids=["rule", "section", "label", "quotes"],
)
def test_delimited_rows_are_put_back_together(table):
    assert rows(table, 41) == read_document(table).text.split("\n")


def test_prose_with_wide_gaps_is_no_table():
    text = PROSE.replace(" the ", " the  ")
    assert read_document(wrapped(text, 53)).text == PROSE


def test_time_is_linear_in_the_rows():
    def seconds(count):
        table = [["Item", *HEADERS], *([f"Lot {n}", *["12,345"] * 5] for n in range(count))]
        source, start = wrapped(write_table(table, "aligned").text, 41), time.process_time()
        assert len(read_document(source).segments) == count + 1
        return time.process_time() - start

    assert seconds(1600) < 24 * seconds(200)
