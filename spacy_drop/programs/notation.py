"""Writes a derivation as people would: `(Revenue 2025 − Revenue 2024) ÷ Revenue 2024 = 25%`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import localcontext
from enum import IntEnum

from ..mentions import Extent, NumberMention
from ..problems.problem import Problem
from ..text.unit_table import CURRENCIES, SCALES, UNITS
from ..text.units import asked_scale
from .amounts import amount
from .forms import stated
from .interpreter import Derivation
from .measures import in_unit
from .naming import Name, clipped, names_of, shared, without
from .operations import OPERATIONS
from .values import EXACT, Quantity, Several, Value
from .wording import notation_of

_SILENT = ("convert", "distinct", "full_name", "together")
_MEMBERS_SHOWN = 6
_YEARS = range(1000, 2200)
_SLOT = re.compile(r"\{(\d+)\}")
_ENCLOSED = re.compile(r"\([^()]*\)|\|[^|]*\|")
_AMOUNT = re.compile(r" = ([^=→]+)\Z")


class _Binding(IntEnum):
    """How tightly an expression holds together, which decides its brackets."""

    WORDS = 0
    SUM = 1
    PRODUCT = 2
    WHOLE = 3


def formula(derivation: Derivation, problem: Problem) -> str | None:
    """None for an answer that was only read off."""
    step = _essential(derivation)
    if not step.operands and derivation.operation != "convert":
        return None
    leaves = [leaf.value for leaf in step.walk() if not leaf.operands]
    numbers = [one for leaf in leaves for one in _members(leaf) if isinstance(one, Quantity)]
    cells = [number.sources[0] for number in numbers if number.sources]
    names = names_of(cells, problem)
    sets = any(len(_members(leaf)) > 2 for leaf in leaves)
    topic = () if sets or names.keys() != set(cells) else _topic(list(names.values()))
    written, _ = _Writer(problem, names, topic).step(step)
    opening = f"{' '.join(topic)}: " if topic else ""
    picks = step.operation in OPERATIONS and OPERATIONS[step.operation].gives.is_list
    sign = "=" if isinstance(derivation.value, Quantity) and not picks else "→"
    return f"{opening}{written} {sign} {_result(derivation, problem)}"


def amount_in(written: str) -> str | None:
    """The amount that a formula comes to, with its unit and its scale."""
    found = _AMOUNT.search(written)
    return found[1] if found else None


def _essential(step: Derivation) -> Derivation:
    """Past the steps that a reader need not see, such as the sum of one number."""
    if len(step.operands) != 1:
        return step
    (operand,) = step.operands
    alone = isinstance(operand.value, Several) and step.operation != "count"
    idle = step.operation in _SILENT or (alone and operand.value.parts == step.value.parts)
    return _essential(operand) if idle else step


def _topic(names: Sequence[Name]) -> Name:
    """What is said once, before the formula. Not if that leaves "2025 − 2024"."""
    common = shared(names) if names else ()
    return common if all(without(name, common)[0].isalpha() for name in names) else ()


@dataclass(frozen=True)
class _Writer:
    problem: Problem
    names: Mapping[Extent, Name]
    topic: Name

    def step(self, step: Derivation) -> tuple[str, _Binding]:
        step = _essential(step)
        if not step.operands:
            return self._leaf(step.value)
        first = step.operands[0]
        if step.operation == "together":
            return _bracketed([self.step(one)[0] for one in step.operands]), _Binding.WHOLE
        if step.operation == "relocate":  # The holder is the result, so it is not said twice.
            text, binding = self.step(first)
            chose = _essential(first).operands and not isinstance(first.value, Several)
            return f"{text} is {_shown(first.value)}" if chose else text, binding
        if step.operation == "sum" and (terms := self._terms(first)):
            added = [self._operand(term, _Binding.PRODUCT) for term in terms]
            return " + ".join(_few(added)), _Binding.SUM
        operands = [self.step(one) for one in step.operands]
        notation = notation_of(step.operation, len(operands))
        text = _SLOT.sub(lambda at: self._operand(operands[int(at[1])], _needed(at)), notation)
        return text, _binding(notation)

    def _terms(self, numbers: Derivation) -> list[tuple[str, _Binding]]:
        """Those of a sum, unless "sum of Sales (North, South, West)" says it better."""
        if numbers.operation == "together":
            return [self.step(one) for one in numbers.operands]
        members = _members(numbers.value)
        spelled = len(members) == 2 or (len(members) > 2 and not self._shared(members))
        return [self._leaf(one) for one in members] if spelled and not numbers.operands else []

    def _operand(self, written: tuple[str, _Binding], needed: _Binding | None) -> str:
        """With no binding needed it stands among words, where only arithmetic takes brackets."""
        text, binding = written
        loose = _Binding.WORDS < binding < _Binding.WHOLE if needed is None else binding < needed
        return f"({text})" if loose else text

    def _leaf(self, value: Value) -> tuple[str, _Binding]:
        members = _members(value)
        if len(members) == 1:
            text = self._single(members[0], self.topic)
            return text, _Binding.SUM if text.startswith("−") else _Binding.WHOLE
        common = self._shared(members)
        listed = _bracketed([self._single(one, (*self.topic, *common)) for one in members])
        return f"{without(common, self.topic)} {listed}".lstrip(), _Binding.WHOLE

    def _shared(self, members: Sequence[Value]) -> Name:
        names = [self._name(member) for member in members]
        return shared(names) if names else ()

    def _name(self, value: Value) -> Name:
        named = isinstance(value, Quantity) and value.sources
        return self.names.get(value.sources[0], ()) if named else ()

    def _single(self, value: Value, said: Name) -> str:
        if name := self._name(value):
            return without(name, said)
        if not value.sources:
            return _shown(value)
        words = clipped(value.sources[0].of(self.problem.text))
        if not isinstance(value, Quantity):
            return words
        # The words of "18 months" are only "18", and those of a cell lack its table's scale.
        measured = value.unit in UNITS and value.unit not in (*CURRENCIES, "%")
        tabled = self.problem.document.cell_at(value.sources[0].start)
        return _shown(value) if measured or tabled or value.value < 0 else words


def _binding(notation: str) -> _Binding:
    outer = _SLOT.sub("", _ENCLOSED.sub("", notation))
    if re.search("[a-z<>≤≥=]", outer):
        return _Binding.WORDS
    if re.search("[+−]", outer):
        return _Binding.SUM
    return _Binding.PRODUCT if re.search("[×÷]", outer) else _Binding.WHOLE


def _needed(slot: re.Match[str]) -> _Binding | None:
    """The binding that an operand needs to stand in this slot with no brackets."""
    before, after = slot.string[: slot.start()].rstrip()[-1:], slot.string[slot.end() :][:2].strip()
    if before == "÷":
        return _Binding.WHOLE
    if before in ("−", "×") or after in ("×", "÷"):
        return _Binding.PRODUCT
    if {before, after} & set("+−<>≤≥="):
        return _Binding.SUM
    return _Binding.WORDS if before == "|" else None


def _result(derivation: Derivation, problem: Problem) -> str:
    value, scale = derivation.value, asked_scale(problem.asked)
    if derivation.operation == "convert" and scale and isinstance(value, Quantity):
        before = stated(derivation.operands[0].value)
        with localcontext(EXACT):
            if isinstance(before, Quantity) and in_unit(before, value.unit) / scale == value.value:
                word = next((word for word, size in SCALES.items() if size == scale), "")
                return amount(value.parts[0], value.unit, word)
    return _shown(value)


def _shown(value: Value) -> str:
    if isinstance(value, Several):
        return ", ".join(_few([_shown(member) for member in value.members]))
    if not isinstance(value, Quantity):
        return value.parts[0]
    dated = any(isinstance(at, NumberMention) and at.kind == "year" for at in value.sources)
    return amount(value.parts[0], value.unit, grouped=not (dated and int(value.value) in _YEARS))


def _members(value: Value) -> tuple[Value, ...]:
    return value.members if isinstance(value, Several) else (value,)


def _few(texts: list[str]) -> list[str]:
    return texts if len(texts) <= _MEMBERS_SHOWN else [*texts[:3], "…", texts[-1]]


def _bracketed(texts: list[str]) -> str:
    return f"({', '.join(_few(texts)) or 'none'})"
