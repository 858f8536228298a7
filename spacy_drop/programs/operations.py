"""The table of operations. One `@operation` gives a name its type and its exact evaluation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from .values import Value

F = TypeVar("F", bound=Callable[..., Value])


@dataclass(frozen=True)
class Operation:
    """`takes` names a type of the grammar for each argument, and `gives` the result's types.

    With `alike`, the arguments must be built the same way: a count is compared with a count.
    """

    name: str
    takes: tuple[str, ...]
    gives: tuple[str, ...]
    apply: Callable[..., Value]
    alike: bool = False


OPERATIONS: dict[str, Operation] = {}


def operation(name: str, signature: str, *, alike: bool = False) -> Callable[[F], F]:
    """Register a function under a signature such as `"Numbers -> Amount Term Answer"`."""
    takes, gives = signature.split("->")

    def register(apply: F) -> F:
        OPERATIONS[name] = Operation(name, tuple(takes.split()), tuple(gives.split()), apply, alike)
        return apply

    return register
