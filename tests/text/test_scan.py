from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.text.clean import clean
from spacy_drop.text.question import split
from spacy_drop.text.scan import scan
from spacy_drop.text.units import asked_scale, asked_unit

PIECES = (
    '0|1|3|12|29|31|44|500|1900|2021|,000|.|,|-|–|/|:|%|$|½|(|)|?|"|\n|May|Feb|march|BC|AD|th|s|m|'
    "to|and|of|in|one|twenty|hundred|million|second|half|minus|century|days later|the next day|"
    "twice|Boxing Day|'19|day of|next|loss of|450|p|k|"
    "pm|h|ft|Q3|FY|Room|e|^|x|a week|noon|T|+|C$|'|o'clock|Z|"
    "men|km|Question:|Passage:|How many|İ|ſix|٣|²"
)
FRAGMENTS = st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from(["", " "])).map("".join)


@pytest.mark.parametrize(
    "marked",
    [
        "It rained. |It stopped! |Why? |Nobody knows",
        "Dr. J. A. Lee of St. Louis joined the U.S. Army on Jan. 5.",
        "He left the U.S. |The rest stayed.",
        "It rose 3.5 points.|Then it fell in 1990.|A year passed.",
        'He said "Stop." |They ranked No. 3.',
        "Results\n|The line was\nwrapped here.",
        "it rained. |it stopped.",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", "")
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert [sentence.of(text) for sentence in scan(text).sentences] == expected


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(FRAGMENTS, max_size=25).map("".join) | st.text(max_size=40))
def test_any_text_gives_ordered_extents(raw):
    text = clean(raw).text
    found = scan(text)
    for extents in (found.sentences, found.numbers, found.dates):
        assert all(0 <= extent.start < extent.end <= len(text) for extent in extents)
        assert all(first.end <= second.start for first, second in pairwise(extents))
    covered = "".join(sentence.of(text) for sentence in found.sentences)
    assert "".join(covered.split()) == "".join(text.split())
    if parts := split(raw):
        assert parts.question.of(raw).strip()
        assert not parts.question.overlaps(parts.passage)
    asked_unit(text), asked_scale(text)
