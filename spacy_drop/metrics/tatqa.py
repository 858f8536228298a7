"""TAT-QA's exact match and F1 (Zhu et al. 2021, section 4.1): DROP's, with signs and scales."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ..records import Reasoning
from .drop import Scores, normalise
from .numbers import plain_number, rounded

SCALES = {
    "": Decimal(1),
    "percent": Decimal("0.01"),
    "hundred": Decimal(100),
    "thousand": Decimal(10**3),
    "million": Decimal(10**6),
    "billion": Decimal(10**9),
}
_AMOUNT = re.compile(
    rf"(?P<minus>[-−(]*)(?P<digits>\d*\.?\d+)\)?(?P<scale>%|{'|'.join(filter(None, SCALES))}|)s?\)?"
)
_UNSEEN = str.maketrans("", "", "$€£¥, ")
_Token = str | Decimal


def tatqa_scores(
    reasoning: Reasoning, gold: Sequence[str], scale: str, asked_scale: Decimal | None = None
) -> Scores:
    """Our numbers are in full, or in `asked_scale`, and count to two decimals of the gold's scale.

    A gold of one number gives no partial credit.
    """
    if scale not in SCALES:
        raise ValueError(
            f"Expected a scale among {', '.join(filter(None, SCALES))}, not {scale!r}."
        )
    ours = [_ours(part, reasoning, SCALES[scale], asked_scale) for part in reasoning.parts]
    theirs = [_tokens(part, scale) for part in gold]
    predicted, wanted = ({token for part in side for token in part} for side in (ours, theirs))
    if not predicted or not wanted:
        return Scores(0.0, 0.0)
    exact = sorted(ours, key=_spelled) == sorted(theirs, key=_spelled)
    if exact or (len(gold) == 1 and _amount(gold[0], scale) is not None):
        return Scores(float(exact), float(exact))
    return Scores(0.0, round(2 * len(predicted & wanted) / (len(predicted) + len(wanted)), 2))


def _ours(part: str, reasoning: Reasoning, scale: Decimal, asked: Decimal | None) -> list[_Token]:
    if (number := plain_number(part)) is None:
        return _tokens(part, "")
    if len(reasoning.parts) == 1 and reasoning.value is not None:
        number = reasoning.value
    if reasoning.unit == "%":
        return [rounded(number, 2) / 100]
    # A gold with no scale is in the one asked for.
    return [rounded(number * (asked if asked and scale > 1 else 1) / scale, 2) * scale]


def _tokens(part: str, scale: str) -> list[_Token]:
    amount = _amount(part, scale)
    return [*normalise(part).split()] if amount is None else [amount]


def _amount(text: str, scale: str) -> Decimal | None:
    if not (match := _AMOUNT.fullmatch(text.lower().translate(_UNSEEN))):
        return None
    factor = SCALES[match["scale"].replace("%", "percent") or scale]
    return rounded(Decimal(match["digits"]), 2) * factor * (-1 if match["minus"] else 1)


def _spelled(tokens: Sequence[_Token]) -> list[str]:
    return [token if isinstance(token, str) else f"{token.normalize():f}" for token in tokens]
