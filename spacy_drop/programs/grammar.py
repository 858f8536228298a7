"""Programs as typed trees, and the enumeration of all of them.

A leaf is a neural module that picks from the text. The leaves of a program take its slots A, B
and C in order. Types are narrow on purpose: they bound the depth, and keep out programs that
nobody would ask for. `Amount` is a number or a sum, `Outlay` that or a `Product`, `Term` an
operand of a difference, `Contender` one of a comparison, `Ranked` a mention that something holds,
and `Kept` the numbers that meet a condition.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from . import arithmetic, chronology, selection  # noqa: F401  (they fill the table)
from .operations import OPERATIONS, operation
from .values import Undefined, Value

SLOTS = "ABC"
LEAVES: dict[str, tuple[str, ...]] = {
    "number": ("Number", "Amount", "Outlay", "Term", "Contender", "Answer"),
    "numbers": ("Numbers",),
    "date": ("Date", "Answer"),
    "dates": ("Dates",),
    "things": ("Things", "Answer"),
    "span": ("Answer",),
    "holder": ("Holder",),
}
_COMPARING = re.compile(r"difference|larger|smaller|(told_)?(earlier|later)|\w+_between")
_OVER_KEPT = ("count", "sum")
_OVER_REMAINDER = ("product", "ratio", "share")
"""These also take a plain subtraction first. As a type, that would make the grammar endless."""


@operation("relocate", "Ranked Holder -> Answer")
def relocate(ranked: Value, holder: Value) -> Value:
    """Who or what has a number or date, or each of several. It is picked given that mention."""
    return holder


@operation("unanswerable", "-> Answer")
def unanswerable() -> Value:
    raise Undefined("The passage does not hold what the question needs.")


@dataclass(frozen=True)
class Program:
    operation: str
    arguments: tuple["Program", ...] = ()

    @cached_property
    def leaves(self) -> tuple[str, ...]:
        if self.operation in LEAVES:
            return (self.operation,)
        return tuple(leaf for argument in self.arguments for leaf in argument.leaves)

    @cached_property
    def name(self) -> str:
        """The short form, as in `difference(number, sum(numbers))`."""
        if not self.arguments:
            return self.operation
        return f"{self.operation}({', '.join(a.name for a in self.arguments)})"

    @property
    def compares(self) -> bool:
        """Whether its question names two things, for the four pointers to mark."""
        return bool(_COMPARING.fullmatch(self.operation))

    def render(self, slots: Sequence[str] = SLOTS, condition: str | None = None) -> str:
        """The full form, as in `difference(number(find(A)), number(find(B)))`."""
        found = (f"find({slot})" for slot in slots)
        return self._render(f"filter({condition}, {f})" if condition else f for f in found)

    def _render(self, slots: Iterator[str]) -> str:
        if self.operation in LEAVES:
            return f"{self.operation}({next(slots)})"
        if self.operation == "relocate":
            return f"span(relocate({self.arguments[0]._render(slots)}))"
        return f"{self.operation}({', '.join(a._render(slots) for a in self.arguments)})"

    def traits(self, path: str = "") -> Iterator[str]:
        """What the classifier scores. Programs that share parts share evidence for them."""
        yield f"{path}{self.operation}"
        if path:
            yield f"*{self.operation}"
        for place, argument in enumerate(self.arguments):
            yield from argument.traits(f"{path}{place}.")


def _of_type(wanted: str) -> list[Program]:
    found = [Program(leaf) for leaf, types in LEAVES.items() if wanted in types]
    for op in OPERATIONS.values():
        if wanted in op.gives:
            found += [
                Program(op.name, arguments)
                for arguments in product(*map(_of_type, op.takes))
                if not op.alike or _alike(arguments)
            ]
    return found


def _alike(arguments: Sequence[Program]) -> bool:
    return len(set(arguments)) == 1 or set(arguments) <= set(_of_type("Amount"))


def all_programs() -> dict[str, Program]:
    """Every program that answers a question, by its short name."""
    programs = _of_type("Answer")
    programs += [Program(op, (kept,)) for op in _OVER_KEPT for kept in _of_type("Kept")]
    programs += [Program("relocate", (kept, Program("holder"))) for kept in _of_type("Kept")]
    programs += [parse(f"{op}(subtract(number, number), number)") for op in _OVER_REMAINDER]
    return {p.name: p for p in programs if len(p.leaves) - p.leaves.count("holder") <= len(SLOTS)}


@cache
def parse(name: str) -> Program:
    """The program with this short name."""
    stack: list[list[Program]] = [[]]
    for token in re.findall(r"\w+|[()]", name):
        if token == "(":
            stack.append([])
        elif token == ")":
            arguments = tuple(stack.pop())
            stack[-1][-1] = Program(stack[-1][-1].operation, arguments)
        elif token in OPERATIONS or token in LEAVES:
            stack[-1].append(Program(token))
        else:
            raise ValueError(f"The program {name!r} uses an unknown operation, {token!r}.")
    return stack[0][0]
