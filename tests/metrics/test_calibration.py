import pytest

from spacy_drop.metrics.calibration import calibration_error, confident_half_accuracy


def test_honest_confidences_have_no_error():
    assert calibration_error([0.75] * 4, [True, True, True, False]) == 0


def test_bins_are_weighted_by_size_and_do_not_cancel():
    assert calibration_error([1, 1, 1, 0], [True, True, False, True]) == 0.5


def test_full_confidence_falls_in_the_top_bin():
    assert calibration_error([1, 0.5], [False, True], bins=2) == 0.25


def test_the_confident_half_is_rounded_up():
    assert confident_half_accuracy([0.1, 0.9, 0.5], [True, True, False]) == 0.5


@pytest.mark.parametrize("correct", [[True, False], [False, True]])
def test_ties_do_not_depend_on_order(correct):
    assert confident_half_accuracy([0.5, 0.5], correct) == 0.5


@pytest.mark.parametrize("metric", [calibration_error, confident_half_accuracy])
def test_no_answers_give_zero(metric):
    assert metric([], []) == 0


@pytest.mark.parametrize("metric", [calibration_error, confident_half_accuracy])
@pytest.mark.parametrize("confidences", [[], [1.5], [float("nan")]])
def test_bad_confidences_are_refused(metric, confidences):
    with pytest.raises(ValueError, match="confidences"):
        metric(confidences, [True])
