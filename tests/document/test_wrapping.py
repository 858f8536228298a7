import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.document import read_document

SENTENCES = [
    "Revenue at the Pellam Works rose to $4.2 million in the year to 31 March 2024.",
    "The twenty-five full-time staff of Orlop Marine Ltd were paid on 3 June 2021.",
    "Of 12,450 crates, 1,204 were lost, 3,118 were late, and the rest came by 14:30.",
    "Notice must be given within thirty (30) days, as clause 4.2 of the lease says.",
    "One thing was clear: the long-term loan - all 2.5 million of it - fell due on May 1.",
    "It was **well above** the year-end target of 15% that Ingrid Vale had set.",
    "Prices fell.",
]
prose = st.lists(st.sampled_from(SENTENCES), min_size=2, max_size=4).map(" ".join)
items = st.lists(st.sampled_from(SENTENCES), min_size=2, max_size=3)
blocks = st.one_of(
    prose,
    prose.map("Outlook\n{}".format),
    prose.map("## Costs and cash\n{}".format),
    items.map(lambda lines: "\n".join(f"- {line[:-1]}" for line in lines)),
    items.map(lambda lines: "\n".join(f"3.{n} {line}" for n, line in enumerate(lines, 1))),
    st.just("Invoice date: 14 March 2025\nTerms: net 30 days from the day that the goods arrive"),
    st.just("09:42 Change sent to the payments gateway by the night team\n09:47 Errors seen"),
    st.just(
        "| Line of the accounts | | Year to March 2024 | Year to March 2023 |\n|---|---|---|---|\n"
        "| Selling, general and administrative costs | a | 34,910 | 32,140 |\n| Tax | b | 5 | 6 |"
    ),
)


def wrapped(text, width, hyphens):
    options = {"break_on_hyphens": hyphens, "break_long_words": False}
    return "\n".join(textwrap.fill(line, width, **options) for line in text.split("\n"))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(prose, st.lists(blocks, max_size=4), st.sampled_from([41, 53, 67]), st.booleans())
@pytest.mark.slow
def test_wrapping_changes_nothing(first, others, width, hyphens):
    source = "\n\n".join([first, *others])
    plain, narrow = read_document(source), read_document(wrapped(source, width, hyphens))
    assert narrow.text == plain.text
    assert narrow.segments == plain.segments


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Sales were $7.1\nbillion in all.", "Sales were $7.1 billion in all."),
        ("It opened on 9\nApril 2020 at noon.", "It opened on 9 April 2020 at noon."),
        ("It has 2 bil-\nlion users.", "It has 2 billion users."),
        ("It has 2 bil\xad\nlion users.", "It has 2 billion users."),
        ("It began in Novem-\nber 2020.", "It began in November 2020."),
        ("It has forty-\ntwo rooms.", "It has forty-two rooms."),
        ("It is a short-\nterm loan.", "It is a short-term loan."),
        ("Both short-\nand long-term.", "Both short- and long-term."),
        ("It ran in 2019-\n2021.", "It ran in 2019-2021."),
    ],
)
def test_a_break_inside_a_sentence_is_mended(source, text):
    assert read_document(source).text == text


@pytest.mark.parametrize(
    "source",
    [
        "Orlop Marine Ltd\n14 Quay Street\nWick KW1 4AB",
        "apples 3\npears 12\nplums 450",
        "Rent 12\n450 crates\nFuel 80",
        "2025-01-04 10:02:11 INFO worker started on port 8080\n"
        "2025-01-04 10:02:15 WARN queue is longer than it should be\n"
        "2025-01-04 10:02:19 INFO done",
        "name: Ada\nrole: cook\nage: 31",
        "web-01 restarted after 3 failed health checks\n"
        "web-02 restarted after 5 failed health checks\n"
        "db-01 ran out of disk space at 98% usage",
    ],
)
def test_separate_lines_stay_separate(source):
    assert read_document(source).text == source


def test_page_furniture_goes_even_inside_a_sentence():
    pages = ["It rained.\nSales were $4.2", "million in all.\nCosts fell.", "That is all."]
    source = "\f".join(
        f"Pellam Works annual report\n\n{page}\n\nConfidential\n{number}\n"
        for number, page in enumerate(pages, 7)
    )
    assert read_document(source).text == (
        "Pellam Works annual report\nIt rained. Sales were $4.2 million in all. Costs fell.\n"
        "That is all."
    )
    assert read_document("It cost $4.2\n\nPage 3 of 9\n\nmillion.").text == "It cost $4.2 million."


def test_a_table_goes_on_over_a_page_and_loses_no_row():
    source = "Item   Cost\nDesk     12\nLamp     30\n\fItem   Cost\nLamp     30\nPen       4"
    assert read_document(source).text == "Item | Cost\nDesk | 12\nLamp | 30\nLamp | 30\nPen | 4"


def test_a_line_that_says_more_than_its_page_is_kept():
    source = "Acme Power\nPeriod 01/02/2026 to 02/02/2026     Page 1 of 2\n\nYou owe $40."
    assert "01/02/2026 to 02/02/2026" in read_document(source).text
