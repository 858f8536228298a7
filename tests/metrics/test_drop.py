import os
from pathlib import Path

import pytest

from spacy_drop.datasets import read_json
from spacy_drop.metrics.drop import Scores, best_scores, drop_scores, normalise

DATA = Path(os.environ.get("DROP_DATA", Path(__file__).parents[2] / "../shared/data"))
CASES = DATA / "metric_cases.json.gz"
RIGHT, WRONG = Scores(1, 1), Scores(0, 0)


@pytest.mark.skipif(not CASES.exists(), reason="set DROP_DATA to the folder of metric cases")
def test_agrees_with_the_official_script():
    cases = read_json(CASES)
    assert len(cases) == 2009
    for case in cases:
        assert drop_scores(case["predicted"], case["gold"]) == Scores(case["em"], case["f1"]), case


def test_normalising_drops_case_articles_and_punctuation():
    assert normalise("The  45-metre Mast!") == "45.0 metre mast"


def test_shared_words_earn_partial_credit():
    assert drop_scores(["old mill"], ["mill"]) == Scores(0, 0.67)


def test_a_wrong_number_cancels_shared_words():
    assert drop_scores(["12 crates"], ["13 crates"]) == WRONG


def test_span_order_is_ignored():
    assert drop_scores(["elm", "oak"], ["oak", "elm"]) == RIGHT


@pytest.mark.parametrize("predicted", [["oak"], ["oak", "oak"], ["oak", "elm", "ash", "yew"]])
def test_missing_repeated_and_extra_spans_cost(predicted):
    assert drop_scores(predicted, ["oak", "elm"]) == Scores(0, 0.5)


def test_spans_are_paired_for_the_best_total_not_greedily():
    assert drop_scores(["red oak", "red"], ["red oak", "oak"]).f1 == 0.67


def test_the_official_quirks_are_kept():
    assert drop_scores(["-5"], ["5"]) == RIGHT
    assert drop_scores(["$5.7"], ["57"]) == RIGHT
    assert drop_scores(["1,234.5"], ["1234.5"]) == WRONG


def test_the_best_accepted_answer_counts():
    assert best_scores(["mill"], [["old mill"], ["the mill"], ["barn"]]) == RIGHT


@pytest.mark.parametrize(
    ("predicted", "golds"),
    [([], [["mill"]]), ([], []), ([""], [["the"]]), (["the"], [[""]]), (["mill"], [])],
)
def test_anything_blank_scores_nothing(predicted, golds):
    assert best_scores(predicted, golds) == WRONG


def test_a_bare_string_is_refused():
    with pytest.raises(TypeError, match="wrap it in a list"):
        drop_scores("mill", ["mill"])
