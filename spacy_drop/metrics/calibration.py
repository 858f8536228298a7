"""How well confidences tell right answers from wrong ones."""

from collections import defaultdict
from collections.abc import Sequence


def calibration_error(
    confidences: Sequence[float], correct: Sequence[bool], bins: int = 10
) -> float:
    """Expected calibration error over bins of equal width (Guo et al. 2017, equation 3).

    With no answers it is 0.
    """
    _check(confidences, correct)
    if bins < 1:
        raise ValueError(f"Expected at least 1 bin but got {bins}.")
    gaps: defaultdict[int, float] = defaultdict(float)
    for confidence, right in zip(confidences, correct, strict=True):
        gaps[min(int(confidence * bins), bins - 1)] += confidence - right
    return float(sum(map(abs, gaps.values())) / max(len(correct), 1))


def confident_half_accuracy(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """Accuracy on the more confident half of the answers, rounded up. With no answers it is 0."""
    _check(confidences, correct)
    if len(correct) == 0:
        return 0.0
    half = (len(correct) + 1) // 2
    cut = sorted(confidences, reverse=True)[half - 1]
    pairs = list(zip(confidences, correct, strict=True))
    above = [right for confidence, right in pairs if confidence > cut]
    tied = [right for confidence, right in pairs if confidence == cut]
    # Answers tied at the cut share the places left, so the order of the data cannot matter.
    return float((sum(above) + (half - len(above)) * sum(tied) / len(tied)) / half)


def _check(confidences: Sequence[float], correct: Sequence[bool]) -> None:
    if len(confidences) != len(correct):
        raise ValueError(
            f"Expected one outcome for each of {len(confidences)} confidences "
            f"but got {len(correct)}."
        )
    for confidence in confidences:
        if not 0 <= confidence <= 1:
            raise ValueError(f"Expected confidences from 0 to 1 but got {confidence}.")
