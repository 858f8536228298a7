"""The classifier's choice of programs, and the results that `drop_answer` chooses among."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from ..nn.classifier import Plan
from ..programs.answers import Options, as_answers
from ..programs.forms import checked, kind_of, stated
from ..programs.interpreter import Derivation, Outcome
from ..programs.notation import formula
from ..programs.values import Moment, Phrase, Quantity, Several, Value
from ..records import Reasoning, Step
from .source import Source

_KEPT = 4
_UNSHOWN_STEPS = ("together",)


@dataclass(frozen=True)
class Choice:
    chances: Mapping[str, float]
    """Of the likeliest programs, by their short names."""
    plan: Plan
    slots: list[str]
    """The question's words for each slot."""
    condition: str | None
    unmatched: str
    """The question's words that the passage is likeliest to have nothing for."""
    unmatched_chance: float


@dataclass(frozen=True)
class Candidate:
    template: str
    """The short name of the classifier's program."""
    program: str
    """As it is shown."""
    outcome: Outcome
    """Its chance is given the template."""

    def reasoning(self, source: Source) -> Reasoning:
        outcome, value = self.outcome, self.outcome.value
        meant = value and stated(value)
        return Reasoning(
            parts=_spelled(value, source) if value else (),
            value=meant.reported if isinstance(meant, Quantity) else None,
            unit=meant.unit if isinstance(meant, Quantity) else None,
            confidence=outcome.chance,
            declined=outcome.declined,
            program=self.program,
            steps=tuple(
                _step(s, source) for s in outcome.steps if s.operation not in _UNSHOWN_STEPS
            ),
            kind=kind_of(value) if value else None,
            date=_iso(meant),
            formula=formula(outcome.done[0], source.problem) if value else None,
        )


def candidates(
    outcomes: Iterable[Outcome],
    template: str,
    program: str,
    source: Source,
    options: Options | None,
) -> list[Candidate]:
    """The best few results, as answers of the kind asked for."""
    answers = as_answers(list(outcomes), source.problem, options)
    best = sorted(checked(answers, source.problem, source.expect), key=lambda o: -o.chance)
    return [Candidate(template, program, outcome) for outcome in best[:_KEPT]]


def quoted(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def _spelled(value: Value, source: Source) -> tuple[str, ...]:
    """With the passage's own quotes and dashes, which reading makes plain."""
    if isinstance(value, Several):
        return tuple(part for member in value.members for part in _spelled(member, source))
    if isinstance(value, Phrase) and value.sources:
        at = value.sources[0]
        if at.of(source.problem.text) == value.text and (found := source.evidence(at)):
            words = " ".join(found.text.split())
            return (words if len(words) == len(value.text) else value.text,)
    return value.parts


def _step(step: Derivation, source: Source) -> Step:
    evidence = (source.evidence(extent) for extent in dict.fromkeys(step.value.sources))
    return Step(step.operation, ", ".join(step.value.parts), tuple(filter(None, evidence)))


def _iso(value: Value | None) -> str | None:
    if not isinstance(value, Moment) or value.seconds is not None:
        return None
    try:
        return date(value.year or 0, value.month or 0, value.day or 0).isoformat()
    except ValueError:
        return None
