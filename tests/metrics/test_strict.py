import pytest

from spacy_drop.metrics.strict import strict_match


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("$64,250", "64250"),
        ("8%", "8"),
        ("1,234.50", "1234.5"),
        (".5", "0.5"),
        ("−4.5", "-4.5"),
        ("-£3", "-3"),
        ("£-3", "-3"),
        ("24-17", "24–17"),
        ("45-yard", "45 yard"),
        ("The Old Mill.", "old mill"),
        ("U.S.", "US"),
        ("O’Hara", "O'Hara"),
    ],
)
def test_spellings_of_one_answer_match(one, other):
    assert strict_match([one], [other])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("-5", "5"),
        ("-5 degrees", "5 degrees"),
        ("$5.7", "57"),
        ("3 million", "3"),
        ("1,2", "12"),
        ("old mill", "mill"),
        ("24-17", "17-24"),
        ("A", "the"),
    ],
)
def test_different_answers_do_not_match(one, other):
    assert not strict_match([one], [other])


def test_spans_are_an_unordered_set():
    assert strict_match(["elm", "the oak"], ["Oak", "Elm"])
    assert not strict_match(["elm"], ["oak", "elm"])


def test_declining_matches_only_declining():
    assert strict_match([], [])
    assert not strict_match([], ["0"])
    assert not strict_match(["0"], [])


@pytest.mark.parametrize("predicted", [[], [""], ["?"]])
def test_a_blank_gold_answer_is_never_matched(predicted):
    assert not strict_match(predicted, [""])


def test_a_bare_string_is_refused():
    with pytest.raises(TypeError, match="wrap it in a list"):
        strict_match(["12"], "12")
