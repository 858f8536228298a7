"""The result that users read from `doc._.reasoning`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any, Literal

Kind = Literal["number", "date", "time", "text", "list", "yes-no"]


@dataclass(frozen=True)
class Evidence:
    """Words that a step rests on: `doc.text[start:end] == text`."""

    start: int
    end: int
    text: str
    label: str | None = None
    """What the words mean in their place, such as "Wages, 2024 (in thousands)" for a cell."""
    source: str | int | None = None
    """The key or index of the chunk that they came from."""


@dataclass(frozen=True)
class Alternative:
    """An answer that was not given, with its chance."""

    answer: str
    chance: float


@dataclass(frozen=True)
class Step:
    """One operation of the computation, and what it gave."""

    operation: str
    result: str
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class Reasoning:
    """An answer with the computation that gave it, or the reason why there is none."""

    parts: tuple[str, ...] = ()
    value: Decimal | None = None
    unit: str | None = None
    confidence: float = 0.0
    declined: str | None = None
    program: str | None = None
    steps: tuple[Step, ...] = ()
    kind: Kind | None = None
    alternatives: tuple[Alternative, ...] = ()
    date: str | None = None
    """In ISO form, where the answer is a day of the calendar."""
    formula: str | None = None
    """The computation in ordinary notation, with the operands' labels."""

    def to_dict(self) -> dict[str, Any]:
        """The same fields as JSON-safe data. `value` is a string, so that it stays exact."""
        return {
            **vars(self),
            "parts": list(self.parts),
            "value": None if self.value is None else f"{self.value:f}",
            "steps": [
                {**vars(step), "evidence": [asdict(item) for item in step.evidence]}
                for step in self.steps
            ],
            "alternatives": [asdict(other) for other in self.alternatives],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Reasoning":
        """The inverse of `to_dict`. Docs in format 1 lack the fields after `steps`."""
        return cls(
            parts=tuple(data["parts"]),
            value=None if data["value"] is None else Decimal(data["value"]),
            unit=data["unit"],
            confidence=data["confidence"],
            declined=data["declined"],
            program=data["program"],
            steps=tuple(
                Step(s["operation"], s["result"], tuple(Evidence(**e) for e in s["evidence"]))
                for s in data["steps"]
            ),
            kind=data.get("kind"),
            alternatives=tuple(Alternative(**other) for other in data.get("alternatives", ())),
            date=data.get("date"),
            formula=data.get("formula"),
        )
