"""The top of a card: the computation, the answer or the decline, and how far to trust it."""

import re
from html import escape

from ..confidence import UNSURE_BELOW, as_percent
from ..programs.amounts import amount
from ..programs.notation import amount_in
from ..records import Reasoning

_DIGITS = re.compile(r"-?\d+(?:\.\d+)?")


def row(label: str, content: str | None, kind: str = "") -> str:
    if not content:
        return ""
    classes = f"drop-row {kind}".rstrip()
    return f'<div class="{classes}"><div class="drop-label">{label}</div><div>{content}</div></div>'


def verdict(reasoning: Reasoning) -> str:
    if reasoning.declined is not None:
        reason = row("Declined", escape(reasoning.declined), "drop-declined")
        return reason + row("Best guesses", _others(reasoning), "drop-declined")
    computation = row("Computation", escape(reasoning.formula or ""), "drop-formula")
    sure = as_percent(reasoning.confidence)
    answer = (
        f'<strong class="drop-value">{escape(_answer(reasoning))}</strong> '
        f'<span class="drop-confidence"><span class="drop-gauge">'
        f'<span style="width: {sure}"></span></span>{sure} confidence</span>'
    )
    if reasoning.confidence >= UNSURE_BELOW:
        return computation + row("Answer", answer, "drop-answer")
    unsure = row("Unsure", answer, "drop-answer drop-unsure")
    return computation + unsure + row("Or", _others(reasoning), "drop-unsure")


def _answer(reasoning: Reasoning) -> str:
    answer = ", ".join(reasoning.parts)
    if not _DIGITS.fullmatch(answer):
        return answer
    # Only the formula knows that 1.5 is in the millions that were asked for.
    if computed := amount_in(reasoning.formula or ""):
        return computed
    quoted = any(item.text == answer for step in reasoning.steps for item in step.evidence)
    if reasoning.kind not in ("number", None) or (quoted and not reasoning.unit):
        return answer  # such as a year or an order's number
    grouped = not quoted and (reasoning.value is not None or bool(reasoning.unit))
    return amount(answer, reasoning.unit, grouped=grouped)


def _others(reasoning: Reasoning) -> str:
    return " ".join(
        f'<span class="drop-guess">{escape(other.answer)} '
        f"<small>({as_percent(other.chance)} chance)</small></span>"
        for other in reasoning.alternatives
    )
