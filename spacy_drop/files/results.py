"""What is written for one question, as plain data. Each output picks its columns from it."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..records import Reasoning

Result = dict[str, Any]


def result_of(outcome: Reasoning | str) -> Result:
    """The fields of a reasoning, with `answer` and `error`. A string is the error."""
    if isinstance(outcome, str):
        return result_of(Reasoning()) | {"confidence": None, "error": outcome}
    return outcome.to_dict() | {"answer": ", ".join(outcome.parts) or None, "error": None}


def steps_in_words(steps: Iterable[Mapping[str, Any]]) -> str:
    return "; ".join(
        f"{number}. {step['operation']} = {step['result']}"
        + "".join(f" [{item['text']}]" for item in step["evidence"])
        for number, step in enumerate(steps, start=1)
    )
