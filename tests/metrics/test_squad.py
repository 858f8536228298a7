import pytest

from spacy_drop.metrics.squad import squad_f1


@pytest.mark.parametrize(
    ("predicted", "accepted", "f1"),
    [
        ("The Old Mill.", ["old mill"], 1.0),
        ("oats, rye", ["oats and rye", "rye"], 0.8),
        ("very very far", ["very far"], 0.8),
        ("4", ["four"], 0.0),
        ("", ["the"], 0.0),
    ],
)
def test_f1_counts_shared_words(predicted, accepted, f1):
    assert squad_f1(predicted, accepted) == pytest.approx(f1)
