from decimal import Decimal

from spacy_drop.datasets import Item
from spacy_drop.evaluation.reporting import report, tables
from spacy_drop.evaluation.scoring import Scored
from spacy_drop.records import Reasoning


def scored(gold, given, confidence, **fields):
    answers = ((gold,),) if gold else ()
    tag = "sum" if gold else "unanswerable"
    item = Item("q", "p", "Text.", "How much?", answers, "number", tag, **fields)
    return Scored.of(item, Reasoning((given,), Decimal(given), confidence=confidence))


def test_an_item_is_judged_by_its_own_metric():
    assert scored("290", "290000", 1, metric="tatqa", scale="thousand").right
    assert scored("290", "290000", 1, metric="finqa").right
    assert not scored("290", "290000", 1, metric="forms").right
    assert not scored("5", "-5", 1).right


def test_scores_are_given_at_the_threshold_and_at_zero():
    answers = [("4", "4", 0.9), ("4", "5", 0.8), ("4", "4", 0.2), ("4", "4", 0.2), (None, "7", 0.1)]
    figures = report([scored(*one) for one in answers], threshold=0.3)
    overall = figures["overall"]["all"]
    assert (overall["right"], overall["right at 0"]) == (40, 60)
    assert figures["declining"]["all"] == {
        "unanswerable": 1,
        "% declined": 100,
        "given": 2,
        "% right": 50,
        "sure": 2,
        "sure and right": 1,
    }
    assert figures["declining"]["unanswerable"]["% right"] is None
    assert figures["confidence"]["calibration error"] == 0.52
    assert "right at 0" in tables(figures)
