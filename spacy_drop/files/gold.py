"""The answers that a user's row gives as right."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from ..datasets import SPAN_SEPARATOR, Answer, drop_answer
from .columns import plain

_MAX_DIGITS = 100


def gold_answers(fields: Mapping[str, Any], column: str | None) -> tuple[Answer, ...] | None:
    """The accepted answers, or None if there are none to read: predicting does not need them."""
    if column is None:
        return None
    value = fields[column]
    if isinstance(value, dict) and isinstance(value.get("text"), list):
        value = value["text"]  # SQuAD as Hugging Face exports it
    if value == []:
        return ()
    # Under "answers" a list holds alternatives; under "answer", the spans of one.
    forms = value if isinstance(value, list) and plain(column) == "answers" else [value]
    validated = fields.get("validated_answers")
    forms = [*forms, *(validated if isinstance(validated, list) else ())]
    try:
        return tuple(dict.fromkeys(filter(None, map(_spans, forms)))) or None
    except (TypeError, AttributeError):
        return None


def _spans(form: object) -> Answer:
    if isinstance(form, dict):
        return _spans(form["text"]) if "text" in form else drop_answer(form)[0]
    if isinstance(form, list):
        return tuple(span for part in form for span in _spans(part))
    if isinstance(form, float | Decimal):
        number = Decimal(str(form))
        writable = number.is_finite() and abs(number.adjusted()) < _MAX_DIGITS
        return (f"{number.normalize():f}",) if writable else ()
    spans = [] if form is None else str(form).split(SPAN_SEPARATOR)
    return tuple(span.strip() for span in spans if span.strip())
