from decimal import Decimal

import pytest

from spacy_drop.metrics.numbers import matches_execution, matches_form
from spacy_drop.metrics.tatqa import tatqa_scores
from spacy_drop.records import Reasoning


def number(value, unit=None):
    return Reasoning((f"{round(Decimal(value), 2).normalize():f}",), Decimal(value), unit)


@pytest.mark.parametrize(
    ("ours", "gold", "scale", "right"),
    [
        (number("290000"), "290", "thousand", True),
        (number("290"), "290", "thousand", False),
        (number("290000"), "290", "", False),
        (number("-290000"), "290", "thousand", False),
        (number("-1290000"), "$(1,290)", "thousand", True),
        (number("96333333.333"), "96.33", "million", True),
        (number("96340000"), "96.33", "million", False),
        (number("14.5161", "%"), "14.52", "percent", True),
        (number("14.52"), "14.52", "percent", False),
        (number("0.14516"), "14.52", "percent", True),
        (number("1.6", "%"), "1.6%", "", True),
        (number("4200000"), "$4.2 million", "", True),
        (Reasoning(("$4.2 million",)), "4.2", "million", True),
        (Reasoning(declined="No."), "0", "", False),
    ],
)
def test_tatqa_counts_the_sign_and_the_scale(ours, gold, scale, right):
    scores = tatqa_scores(ours, [gold], scale)
    assert scores.em == scores.f1 == right


def test_tatqa_takes_an_answer_in_the_scale_asked_for():
    assert tatqa_scores(number("12.1"), ["12.1"], "million", Decimal(10**6)).em == 1
    assert tatqa_scores(number("12.1"), ["12.1"], "thousand", Decimal(10**6)).em == 0


def test_tatqa_ignores_the_order_of_spans_and_credits_a_part():
    gold = ["$2,303", "$1,780"]
    assert tatqa_scores(Reasoning(("1780000", "2303000")), gold, "thousand").em == 1
    part = tatqa_scores(Reasoning(("the North mill",)), ["North mill", "barn"], "")
    assert (part.em, part.f1) == (0, 0.8)


@pytest.mark.parametrize(
    ("ours", "gold", "right"),
    [
        (number("21.9409", "%"), "0.21941", True),
        (number("21.940928", "%"), "21.94093", True),
        (number("21.9", "%"), "0.21941", False),
        (number("688000000"), "688", True),
        (number("-688000000"), "688", False),
        (number("68800"), "688", False),
        (number("3"), "0", False),
        (Reasoning(("yes",)), "yes", True),
    ],
)
def test_finqa_ignores_scales_and_takes_fractions(ours, gold, right):
    assert matches_execution(ours, gold) == right


def test_a_form_is_met_by_the_value_or_the_date():
    assert matches_form(Reasoning(("77.505",), Decimal("77.505")), ["77.51"])
    assert not matches_form(Reasoning(("77.4",), Decimal("77.4")), ["77"])
    assert not matches_form(Reasoning(("0.00333",), Decimal("0.00333")), ["0"])
    assert matches_form(Reasoning(("2 May 2026",), date="2026-05-02"), ["2026-05-02"])
