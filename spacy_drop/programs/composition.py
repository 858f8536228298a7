"""Which programs can be built a step at a time, from single values and from sets of numbers."""

from functools import lru_cache

from .operations import OPERATIONS, Operation, Type
from .trees import Program

CONSTANTS = (1, 2, 3, 4, 5, 7, 12, 24, 30, 52, 60, 100, 365, 1000)
MOST_STEPS = 8
SINGLE_LEAVES = ("number", "date")
OF_TWO = {"sum": "add", "mean": "midpoint"}
"""A set of two is taken as a pair, whose relation the composer can see."""
_GATHERING = ("sum", "mean", "max", "min")


def step_names() -> list[str]:
    """All that a step can be: reading one value off, an operation on one or two, or on a set."""
    return [
        *SINGLE_LEAVES,
        *(name for name, op in OPERATIONS.items() if _on_singles(op)),
        *_GATHERING,
    ]


def gathers(name: str) -> bool:
    return name in _GATHERING


@lru_cache(maxsize=4096)
def is_composable(program: Program) -> bool:
    steps = {node for node in program.walk() if node.arguments}
    return bool(program.leaves) and len(steps) <= MOST_STEPS and _is_single(program)


def _is_single(node: Program) -> bool:
    if not node.arguments:
        return node.operation in SINGLE_LEAVES or node.operation in map(str, CONSTANTS)
    if gathers(node.operation):
        return node.arguments[0].operation == "numbers"
    known = node.operation in OPERATIONS and _on_singles(OPERATIONS[node.operation])
    return known and bool(node.leaves) and all(map(_is_single, node.arguments))


def _on_singles(operation: Operation) -> bool:
    return len(operation.takes) in (1, 2) and all(
        wanted in (Type.NUMBER, Type.DATE) for wanted in operation.takes
    )
