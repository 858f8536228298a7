"""Turns the interpreter's outcomes into the plain data that `drop_answer` chooses among."""

import json
from collections.abc import Iterable
from typing import Any

from ..programs.interpreter import Outcome
from ..programs.values import Quantity, Value
from ..records import Reasoning, Step
from .source import Source

Candidate = dict[str, Any]
"""`Reasoning.to_dict()` with the short name of its `template`. Until `drop_answer` has weighed
it, its `confidence` is its chance given that template."""
_KEPT = 4


def candidates(
    outcomes: Iterable[Outcome], template: str, program: str, source: Source
) -> list[Candidate]:
    best = sorted(outcomes, key=lambda outcome: -outcome.chance)[:_KEPT]
    return [{**_reasoning(o, program, source).to_dict(), "template": template} for o in best]


def quoted(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def _reasoning(outcome: Outcome, program: str, source: Source) -> Reasoning:
    value = outcome.value
    return Reasoning(
        parts=value.parts if value else (),
        value=value.reported if isinstance(value, Quantity) else None,
        unit=value.unit if isinstance(value, Quantity) else None,
        confidence=outcome.chance,
        declined=outcome.declined,
        program=program,
        steps=tuple(_step(name, result, source) for name, result in outcome.steps),
    )


def _step(operation: str, result: Value, source: Source) -> Step:
    evidence = (source.evidence(extent) for extent in result.sources)
    return Step(operation, ", ".join(result.parts), tuple(item for item in evidence if item))
