"""Programs as typed trees. A leaf picks from the text, and a constant is a whole number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .operations import OPERATIONS, Type

LEAVES: dict[str, Type] = {
    "number": Type.NUMBER,
    "numbers": Type.NUMBERS,
    "date": Type.DATE,
    "dates": Type.DATES,
    "span": Type.TEXT,
    "things": Type.TEXTS,
    "holder": Type.TEXT,
}
COMPOSED = "composed"
"""Stands, among the classifier's programs, for all those that are built a step at a time."""


@dataclass(frozen=True)
class Program:
    operation: str
    """The name of an operation or a leaf, or a constant's digits."""
    arguments: tuple["Program", ...] = ()

    @property
    def is_constant(self) -> bool:
        return self.operation.isdigit()

    @cached_property
    def leaves(self) -> tuple[str, ...]:
        """From left to right. Whatever belongs to each leaf is kept in this order."""
        if self.operation in LEAVES:
            return (self.operation,)
        return tuple(leaf for argument in self.arguments for leaf in argument.leaves)

    @cached_property
    def name(self) -> str:
        """The short form, as in `difference(number, sum(numbers))`."""
        if not self.arguments:
            return self.operation
        return f"{self.operation}({', '.join(a.name for a in self.arguments)})"

    @cached_property
    def type(self) -> Type:
        if self.is_constant or self.operation in LEAVES:
            return LEAVES.get(self.operation, Type.NUMBER)
        if self.operation == COMPOSED:
            return Type.NUMBER | Type.DATE | Type.TRUTH
        if self.operation not in OPERATIONS:
            raise ValueError(f"there is no operation {self.operation}")
        given = [argument.type for argument in self.arguments]
        if (result := OPERATIONS[self.operation].result(given)) is None:
            names = ", ".join(str(one.name).lower() for one in given) or "nothing"
            raise ValueError(f"{self.operation} cannot take {names}")
        return result

    @property
    def compares(self) -> bool:
        return self.operation in OPERATIONS and OPERATIONS[self.operation].compares

    def walk(self) -> Iterator["Program"]:
        """Every node, each after its arguments."""
        for argument in self.arguments:
            yield from argument.walk()
        yield self

    def render(self, slots: Sequence[str] = "ABC", condition: str | None = None) -> str:
        """The full form, as in `difference(number(find(A)), number(find(B)))`."""
        found = (f"find({slot})" for slot in slots)
        return self._render(f"filter({condition}, {f})" if condition else f for f in found)

    def _render(self, slots: Iterator[str]) -> str:
        if self.is_constant or self.operation == COMPOSED:
            return self.operation
        if self.operation in LEAVES:
            return f"{self.operation}({next(slots)})"
        if self.operation == "relocate":
            return f"span(relocate({self.arguments[0]._render(slots)}))"
        return f"{self.operation}({', '.join(a._render(slots) for a in self.arguments)})"


@lru_cache(maxsize=4096)
def parse(name: str) -> Program:
    """The program with this short name. Its `type` checks it."""
    stack: list[list[Program]] = [[]]
    for token in re.findall(r"\w+|[()]", name):
        if token == "(":
            stack.append([])
        elif token == ")":
            arguments = tuple(stack.pop())
            stack[-1][-1] = Program(stack[-1][-1].operation, arguments)
        else:
            stack[-1].append(Program(token))
    return stack[0][0]
