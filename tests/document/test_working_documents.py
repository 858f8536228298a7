"""Readings that depend on the rest of a document."""

import re
import textwrap
from pathlib import Path

import pytest

from spacy_drop.document import read_document
from spacy_drop.supervision.written import Rejected, read_written
from spacy_drop.text.scan import scan


def failures(passage, *questions):
    written = "\n".join(["P <<<", passage, ">>>", *(f"Q {question}" for question in questions)])
    return [one.reason for one in read_written(written) if isinstance(one, Rejected)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It cost R1,850 and then R300.", [(1850, "ZAR"), (300, "ZAR")]),
        ("Cover is R10 000 000, less R 1 250,50.", [(10**7, "ZAR"), (1250.5, "ZAR")]),
        ("K4.0 million, N5,000 or KSh 900.", [(4e6, "K"), (5000, "NGN"), (900, "KES")]),
        ("Room R904 has K2 maps and a P45.", []),
        ("It is No/100 USD ($1,000).", [(100, "$"), (1000, "$")]),
        ("It won 31% [27,012].", [(31, "%"), (27012, None)]),
        ("It cost K3,524,322.00.", [(3524322, "K")]),
        ("It cost E1,850,000.", []),
        ("It was £(8.1m), plus or minus £1m.", [(-8.1e6, "£"), (1e6, "£")]),
        ("Passengers: 2.4m", [(2.4e6, None)]),
        ("Amounts are in Canadian dollars. It paid $5 and US$4.", [(5, "CAD"), (4, "$")]),
        ("It paid $5, and some costs are in Canadian dollars.", [(5, "$")]),
        ("site,spend_cad\nA,48\nB,36\n\nThe cap is $40.", [(n, "CAD") for n in (48, 36, 40)]),
        ("site,aud_per_kg\nA,4\nB,3\n\nThe cap is $9.", [(n, "AUD") for n in (4, 3, 9)]),
        ("site,fee_cad,fee_usd\nA,4,3\n\nThe cap is $9.", [(4, "CAD"), (3, "$"), (9, "$")]),
        ("Power is 14.2¢ a kWh, up 2 ¢.", [(14.2, "cent"), (2, "cent")]),
        ("Spend, in R thousands: North 5.", [(5000, "ZAR")]),
        ("Coming: Ann (2), Bo (1) and Cy (2).", [(2, None), (1, None), (2, None)]),
        ("Ann (1) and Bo (2) came.", [(1, None), (2, None)]),
        ("Item | Cost\nRent (2) | 500 (1)", [(500, None)]),
        ("Item | Fee\nA | R799\nB | R1,049", [(799, "ZAR"), (1049, "ZAR")]),
        ("Item | 2024\nA | 1,204⁽¹⁾\nB | (30)⁽²⁾", [(1204, None), (-30, None)]),
        ("Song | Artist | Time\nA | B | 4:30\nC | D | 2:05", [(270, "second"), (125, "second")]),
        ("Net ₹3,20,000\nTax ₹1,04,000", [(320000, "₹"), (104000, "₹")]),
        ("Yes 38% (44%)\nNo 51% (43%)\nOther 1% (2%)", [(n, "%") for n in (38, 44, 51, 43, 1, 2)]),
    ],
)
def test_amounts(amounts, source, expected):
    assert [found[1:] for found in amounts(source)] == expected


@pytest.mark.parametrize(
    ("source", "last"),
    [
        ("(in millions)\nItem | 2024\nRevenue | 620\nGross margin | 41.2", (41.2, "%")),
        ("(in millions)\nItem | 2024\nRevenue | 120.5\nGross margin | 41.2", (41.2e6, None)),
        ("(in millions)\nItem | 2024\nRevenue | 620\nEmployees | 5,400", (5400, None)),
        ("Item | Team\nMonthly | $22\nYearly | $200\nInvoices | 600\nUsers | 3", (3, None)),
        ("Sales in € thousands\nRoute | Sales | Flights\nA | 9 | 42\nTotal | 9 | 42", (42, None)),
        ("Table 1. Jobs, thousands, adjusted\nArea | 2024\nNorth | 34", (34000, None)),
        ("KShs million | 2024\nVoice | 61", (61e6, "KES")),
        ("Area | Cash (million CFA)\nNorth | 47", (47e6, None)),
        ("Acme 401(k) Plan\nFund | Value\nBond | $14,670", (14670, "$")),
        ("People by status, thousand persons\nStatus | 2024\nEmployed | 394", (394000, None)),
        ("1. Buy this (US$ thousands). It is firm.\nPlace | Least\nPeru | 980", (980000, "$")),
        (
            "Hi.\n\n(in thousands)\nItem | 2024\nSales | 5\n\nIt paid.\n\nFirm | Fee\nA | $950",
            (950, "$"),
        ),
    ],
)
def test_a_caption_reaches_only_the_numbers_that_it_is_about(amounts, source, last):
    assert amounts(source)[-1][1:] == last


def test_a_row_that_adds_up_the_others_is_a_total():
    rows = read_document(
        "Area | Jobs | Staff\nA | 640 | 14\nB | 990 | 20\nFirm | 1,630 | 34"
    ).segments
    assert [row.cells[0].total for row in rows] == [False, False, False, True]


@pytest.mark.parametrize(
    ("passage", "question"),
    [
        (
            "It pays £12 an hour, 9:00 to 10:30.",
            'Pay? | product(time_between("9:00", "10:30"), "£12") | 18',
        ),
        ("Name | Hourly rate\nGil | £12", 'Pay for 45 minutes? | product("45", "£12") | 9'),
        ("It pays £500 a week.", 'Pay for 3 weeks? | product("3", "£500") | 1500'),
        (
            "It used 352 litres in 3200.",
            'Litres per 100 km? | product(ratio("352", "3200"), 100) | 11',
        ),
        ("A in 08:50, out 10:20.", 'How many paid hours? | time_between("08:50", "10:20") | 1.5'),
        (
            "The meeting opened 10.15 and closed 12.40.",
            'Minutes? | time_between("10.15", "12.40") | 145',
        ),
        (
            "Slots are 08:00 to 13:00 or 12:00 to 17:30.",
            'Minutes? | time_between("12:00", "17:30") | 330',
        ),
        ("Deck log\n0710 Sailed\n1240 Berthed", 'Minutes? | time_between("0710", "1240") | 330'),
        ("Of 21 working days, 19 days were dry.", 'Wet days? | subtract("21", "19") | 2'),
        (
            "Fees (AUD)\nItem | Fee\nA | 90\nB | 7",
            'How far over $50 is A? | subtract("90", "$50") | 40',
        ),
        ("The fee is R1,850.", 'And with R300 more? | add("R1,850", "R300") | 2150'),
    ],
)
def test_questions(passage, question):
    assert failures(passage, question) == []


def test_the_days_between_dates_are_not_working_days():
    passage = "It came on 1 May 2025 and left on 13 May 2025. The limit is 10 working days."
    question = 'Late? | reaches(days_between("1 May 2025", "13 May 2025"), "10") | yes'
    assert "do not mix" in failures(passage, question)[0]


PROSE = "The depot shipped more pallets in June than in any month since it opened its doors. " * 3
ROWS = [
    ["Customer", "Region of the country", "Current", "Overdue by a month", "Limit"],
    ["Yarrabee Orchards and Sons", "North and islands", "18400", "6200", "40000"],
    ["Coolamine Dairy", "South", "3150", "9800", "15000"],
    ["Mulga Downs Pastoral Company", "West of the river", "0", "4100", "25000"],
]


@pytest.mark.parametrize("width", [41, 53, 67])
@pytest.mark.parametrize(
    "part",
    [
        "\n".join(" | ".join(row) for row in ROWS),
        "\n".join(",".join(row) for row in ROWS),
        "".join(["<table>\n", *(f"<tr><td>{'</td><td>'.join(r)}</td></tr>\n" for r in ROWS)]),
        "Minutes of the weekly kitchen meeting\nCentral Production Unit, Glenavon schools",
        "Base fee: 2.5% of all the total revenue. Incentive fee: 8% of profit. Term: 5 years.",
        "We missed the cut-off for the pre-existing claims, so the follow-up came too late.",
    ],
)
def test_wrapping_keeps_the_text(part, width):
    source = f"{part}\n\n{PROSE}"
    narrow = "\n".join(textwrap.fill(line, width) for line in source.split("\n"))
    assert read_document(narrow).text == read_document(source).text


@pytest.mark.parametrize("mark", [" | ", ","])
def test_rows_of_one_length_are_not_joined(mark):
    rows = [mark.join([f"Depot number {name}", "North", "18400", "6200"]) for name in "ABCDEFGH"]
    source = "\n".join([mark.join(["Name of depot", "Region", "Stock", "Owed"]), *rows])
    assert len(read_document(source).segments) == 9


@pytest.mark.parametrize("source", ["Due by 3\nMarch 2027", "Signed: 3 March\n2027."])
def test_a_break_inside_a_date_is_mended(source):
    assert read_document(source).text == source.replace("\n", " ")


def test_a_header_that_is_repeated_on_a_new_page_is_read_once():
    source = "Stock\n\nItem   Qty   Cost\nDesk   1     12\n\fItem   Qty   Cost\nLamp   2     30"
    assert read_document(source).text == "Stock\nItem | Qty | Cost\nDesk | 1 | 12\nLamp | 2 | 30"


def test_each_spelling_in_the_manual_is_read():
    manual = (Path(__file__).parents[2] / "docs" / "documents.md").read_text(encoding="utf8")
    table = manual.partition("## Spellings")[2].split("\n\n")[1]
    spellings = re.findall("`([^`]+)`", table)
    found = {spelling: scan(f"It was {spelling}.") for spelling in spellings}
    assert len(found) > 40
    assert [name for name, one in found.items() if not (one.dates or len(one.numbers) == 1)] == []
