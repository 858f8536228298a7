import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.mentions import Extent
from spacy_drop.text.clean import clean


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("55&#160;yards", "55 yards"),
        ("55&amp;nbsp;yards &amp; more", "55 yards & more"),
        ("R&D; AT&T &notreal;", "R&D; AT&T &notreal;"),
        ("one \r\n\r\n two", "one\ntwo"),
        (" \ufeffa\u00a0\u2009\tb ", "a b"),
        ("“it’s” &ldquo;", '"it\'s" "'),
        ("a\x00\u200b\ud800b \x07 c", "ab c"),
        ("\n\x00 ", ""),
    ],
)
def test_cleans(raw, expected):
    assert clean(raw).text == expected


def test_an_extent_maps_back_over_what_changed():
    raw = "  He ran\r\n\r\n55&#160;yards."
    cleaned = clean(raw)
    start = cleaned.text.index("55")
    assert cleaned.original(Extent(start, start + 8)).of(raw) == "55&#160;yards"
    assert cleaned.original(Extent(start, start)).of(raw) == ""


def test_an_extent_outside_the_text_is_an_error():
    with pytest.raises(ValueError, match="within"):
        clean("abc").original(Extent(1, 9))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["a", "12", " ", "\r\n", "&nbsp;", "&lt;", "’", "\u200b", "é"])))
def test_every_character_comes_from_its_source(pieces):
    raw = "".join(pieces)
    cleaned = clean(raw)
    assert clean(cleaned.text).text == cleaned.text
    for index, character in enumerate(cleaned.text):
        source = cleaned.original(Extent(index, index + 1)).of(raw)
        assert clean(source).text == character.strip()
