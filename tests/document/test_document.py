from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.document import read_document
from spacy_drop.mentions import Extent
from spacy_drop.text.clean import clean
from spacy_drop.text.scan import scan

CONTRACT = """\
SUPPLY AGREEMENT

Date: 1 May 2024      Ref: AB

4. FEES
4.1 The buyer pays $900 a month. It rises by 3% a year.
4.2 The buyer also pays for:
(a) freight; and
(b) 2 inspections.

5. TERM
It runs for 24 months.
"""


@pytest.mark.parametrize(
    "source",
    [
        "",
        "Revenue 5",
        " Weather: 67&#160;&#176;F | windy.  He ran 55&nbsp;yards, “fast”; 3 * 4 * 5 < x > 2. ",
        "1. Smith scored in 1998. Jones, a snake_case_name, scored 2.",
    ],
)
def test_one_paragraph_is_only_cleaned(source):
    document, found = read_document(source), scan(clean(source).text)
    assert document.text == clean(source).text
    assert [Extent(s.start, s.end) for s in document.segments] == list(found.sentences)
    assert document.mentions(range(len(document.segments))) == (found.numbers, found.dates)


def test_a_contract_has_headings_fields_and_clauses(outline, amounts):
    assert [kind for kind, _ in outline(CONTRACT)] == [
        *("heading", "field", "field", "heading", "item", "item", "item", "item", "item"),
        *("heading", "sentence"),
    ]
    assert [value for _, value, _ in amounts(CONTRACT)] == [900, 3, 2, 24]
    document = read_document(CONTRACT)
    assert [document.segments[at].context for at in (5, 8, 10)] == [(0, 3, 4), (0, 3, 6), (0, 9)]
    start = document.text.index("1 May")
    assert document.label(Extent(start, start + 10)) == "Date"
    assert document.label(document.segments[10]) is None


@pytest.mark.parametrize(
    "source",
    [
        "# Stock\n\nWe hold **two** [kinds](https://example.org/a_(b)):\n\n* `oak`\n* _ash_\n\n---",
        "Stock\n=====\n> We hold two kinds:\n• oak\n• ash",
        "<!DOCTYPE html><html><head><style>p {margin: 0}</style></head><body><h1>Stock</h1>"
        "<!-- 9 kinds --><p>We hold <b>two</b>\n   <a href='x'>kinds</a>:<ul><li>oak<li>ash</ul>",
    ],
)
def test_markup_goes(outline, source):
    assert outline(source) == [
        *(("heading", "Stock"), ("sentence", "We hold two kinds:")),
        *(("item", "- oak"), ("item", "- ash")),
    ]
    assert read_document(source).segments[3].context == (0, 1)


def test_each_retrieved_source_heads_only_its_own_text():
    document = read_document('<doc id="a">\nIt is 5 km.\n</doc>\n<doc id="b">\nIt is 7 km.\n</doc>')
    assert document.text == 'doc id="a"\nIt is 5 km.\ndoc id="b"\nIt is 7 km.'
    assert document.segments[3].context == (2,)


def test_offsets_lead_to_the_source_and_back():
    source = "<h1>Costs</h1>\n<p>It was **$4.2**\n mil-\nlion &amp; more.</p>"
    document = read_document("It was **$4.2** mil-\nlion.")
    (number,), _ = document.mentions([0])
    assert document.original(number) == Extent(9, 25)
    assert document.located(Extent(7, 25)) == Extent(number.start, number.end)
    assert read_document(source).located(Extent(0, 4)) is None


@pytest.mark.slow
def test_a_long_document_gives_the_same_mentions_in_any_order_and_thread():
    source = "\n\n".join(f"Depot {n} sold {n},500 crates.\n\nA | B\nx | {n}" for n in range(1, 500))
    whole, shared = read_document(source), read_document(source)
    indices = range(len(whole.segments))
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda at: shared.mentions([at])[0], reversed(indices)))
    assert tuple(n for part in reversed(parts) for n in part) == whole.mentions(indices)[0]
    assert parts[2][-1].value == 499_500


PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        "\f",
        " ",
        "   ",
        "\t",
        "|",
        " | ",
        ",",
        ";",
        '"',
        "- ",
        "# ",
        "**",
    ),
    *(
        "1.",
        "(a) ",
        "2019",
        "1,200",
        "(5)",
        "%",
        "$",
        "—",
        "---",
        "Total",
        "a word",
        "mil-",
        ": ",
        ".",
    ),
    *(
        "<table>",
        "<tr>",
        "<td>",
        "</table>",
        "<li>",
        "<p>",
        "&nbsp;",
        "&#10;",
        "\xad",
        "\\|",
        "....",
    ),
    *("(in thousands)", "Page 2", "\u202a", "&amp;", "<sup>1</sup>", "£000"),
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
@pytest.mark.slow
def test_any_text_is_covered_by_segments_that_map_to_the_source(source):
    document = read_document(source)
    text, segments = document.text, document.segments
    assert "\n".join(text.split("\n")) == text.strip() and "\n\n" not in text
    assert "".join("".join(s.of(text) for s in segments).split()) == "".join(text.split())
    assert all(a.end <= b.start and a.block <= b.block for a, b in pairwise(segments))
    for index, segment in enumerate(segments):
        assert segment.of(text) == segment.of(text).strip() != ""
        assert list(segment.context) == sorted(set(segment.context) & set(range(index)))
        assert document.segment_at(segment.start) == index
        numbers, dates = document.mentions([index])
        for part in (*segment.cells, *numbers, *dates):
            assert document.located(document.original(part)).overlaps(part)
            assert document.label(part) != ""
