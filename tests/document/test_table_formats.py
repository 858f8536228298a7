import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.document import read_document
from spacy_drop.document.writing import STYLES, write_table

LABELS = ["Wages", "Rent, net", 'The "Annexe"', "R&D", "Fees (1)", "Tax; deferred", "In | out"]
VALUES = ["12", "450", "1,200", "(1,340)", "$ 7.50", "3.5%", "(5)%", "—", "2019", "88*", "n/a"]
HEADERS = ["2024", "Plan", "Q3 FY25", "Cost (£m)", "Weight, kg", "March 31, 2023"]


@st.composite
def tables(draw):
    width = draw(st.integers(1, 4))
    names = st.lists(st.sampled_from(HEADERS), min_size=width, max_size=width)
    rows = [[draw(st.sampled_from(["", "Item", "(in thousands)"])), *draw(names)]]
    if width > 1 and draw(st.booleans()):
        rows.insert(0, ["", "Year ended", *[""] * (width - 1)])
    rows.append(["Sales", *["9,100"] * width])
    for _ in range(draw(st.integers(1, 5))):
        if draw(st.integers(0, 4)) == 0:
            rows.append(["Other costs:", *[""] * width])
        others = st.lists(st.sampled_from([*VALUES, ""]), min_size=width - 1, max_size=width - 1)
        rows.append([draw(st.sampled_from(LABELS)), *draw(others), draw(st.sampled_from(VALUES))])
    return rows


def reading(source):
    document = read_document(source)
    return document.text, document.segments, document.mentions(range(len(document.segments)))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(tables(), st.sampled_from(["", "Costs were as follows (in millions):\n", "# Costs\n\n"]))
@pytest.mark.slow
def test_a_table_reads_the_same_in_every_style(rows, above):
    first, *others = (f"{above}{write_table(rows, s).text}\n\nThat is all." for s in STYLES)
    for other in others:
        assert reading(other) == reading(first)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(tables(), st.sampled_from(STYLES))
def test_each_written_cell_is_found_in_its_place(rows, style):
    written = write_table(rows, style)
    document = read_document(written.text)
    for number, row in enumerate(rows):
        for column, words in enumerate(row):
            found = document.located(written.cells[number][column])
            assert (found.of(document.text) if found else "") == words
            if found:
                cell = document.cell_at(found.start)
                assert (cell.row, cell.column) == (number, column)
                assert written.cells[number][column].holds(document.original(cell))


@pytest.mark.parametrize(
    "source",
    [
        "Item|Cost\nDesk|12\nLamp|450",
        "Item | Cost\n--- | ---\nDesk | 12\nLamp | 450",
        "| **Item** | **Cost** |\r\n|:-|-:|\r\n| Desk | 12 |\r\n| Lamp | 450 |\r\n",
        "Item\t\tCost\nDesk\t12\nLamp\t\t\t450",
        "|| Item || Cost ||\n| Desk | 12 |\n| Lamp | 450 |",
        "Item; Cost\nDesk; 12\nLamp; 450",
        "Item, Cost\nDesk, 12\nLamp, 450",
        '\ufeff"Item","Cost"\n"Desk","12"\n,\n"Lamp","450"',
        "Item ...... Cost\nDesk .... 12\nLamp . . . . . . 450",
        "  Item   Cost\n  ----   ----\n  Desk     12\n\n  Lamp    450",
        "<TABLE border=1><TR><TH>Item<TH>Cost<TR><TD><b>Desk</b><TD>12<TR><TD>Lamp<TD>450</TABLE>",
        "<table>\n <tr>\n  <td><p>Item</p></td><td>&nbsp;</td>\n  <td>Cost</td>\n </tr>\n\n"
        " <tr><td>Desk</td><td></td><td>12</td></tr><tr><td colspan=2>Lamp<td>450</table>",
    ],
)
def test_tables_as_people_type_them(source):
    assert read_document(source).text == "Item | Cost\nDesk | 12\nLamp | 450"


def test_signs_in_cells_of_their_own_join_their_numbers():
    source = (
        "<table><tr><td><td colspan=3>2024<td colspan=2>Change"
        "<tr><td>Sales<td>$<td>1,200<td><td>4<td>%"
        "<tr><td>Loss<td><td>(340<td>)<td>(5<td>)%"
        "<tr><td>Fees<td colspan=2>15<td><td>2<td>%</table>"
    )
    assert read_document(source).text.split("\n") == [
        "| 2024 | Change",
        "Sales | $1,200 | 4%",
        "Loss | (340) | (5)%",
        "Fees | 15 | 2%",
    ]


def test_a_cell_that_spans_rows_keeps_the_others_in_their_columns():
    source = (
        "<table><tr><th>Area<th>Town<th>Shops<tr><td rowspan=2>East<td>Ely<td>4<tr><td>Diss<td>7"
    )
    document = read_document(source + "</table>")
    assert document.label(document.segments[-1].cells[-1]) == "East, Diss, Shops"


def test_a_quoted_field_may_hold_a_line_break():
    source = 'Item,Cost\n"Desk,\noak",12\nLamp,450'
    assert read_document(source).text == "Item | Cost\nDesk, oak | 12\nLamp | 450"


@pytest.mark.parametrize(
    "source",
    [
        "Rent 1,200\nFood 3,400\nFuel 2,100",
        "There were 478,403 people, 1,200 homes,\nand 3,100 boats, of which 1,050 sank,\nhe said.",
        "It rained.  We left early, and\nthen it stopped.  We came back.",
        "1.\tOpen the box.\n2.\tTake out 4 screws.",
        "Leeds 12 450\nYork 8 300\nHull 9 120",
        "Week 1 - 40\nWeek 2 - 35\nWeek 3 - 52",
        "Ann, Bo, Cy\nDi, Ed, Flo\nGus, Hal, Ivy",
        "Share this | 14 comments | Most read\n\nIt rained.",
    ],
)
def test_what_is_no_table(source):
    assert not any(segment.cells for segment in read_document(source).segments)


def test_an_unknown_style_is_an_error():
    with pytest.raises(ValueError, match="markdown"):
        write_table([["a", "b"]], "latex")


def test_a_table_copied_without_its_alignment():
    source = "Sales 2024 2023\nRoad freight $ 1,482 $ 1,391\nOther:\nZone 2 (534) —\nIt rained."
    assert read_document(source).text.split("\n") == [
        *("Sales | 2024 | 2023", "Road freight | $ 1,482 | $ 1,391", "Other:"),
        *("Zone 2 | (534) | —", "It rained."),
    ]


def test_a_text_may_open_with_an_empty_cell(amounts):
    assert [value for _, value, _ in amounts(",Staff\nLeeds, 4\nYork, 7\nEly, 9")] == [4, 7, 9]
