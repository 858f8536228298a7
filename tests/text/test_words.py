import pytest

from spacy_drop.text.words import stem, words


def test_tokens():
    text = "Smith's 45-yard kick cost $1,234.5."
    expected = ["Smith", "'s", "45", "-", "yard", "kick", "cost", "$", "1,234.5", "."]
    assert [word.of(text) for word in words(text)] == expected


@pytest.mark.parametrize(
    "forms",
    [
        "Yard yards",
        "city cities",
        "movie movies",
        "day days",
        "pass passes passed passing",
        "bus buses",
        "house houses",
        "box boxes",
        "tie ties",
        "score scores scored scoring",
        "stop stopped",
        "building buildings",
        "man men",
        "woman women",
        "child children",
        "TD TDs",
    ],
)
def test_inflections_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1
