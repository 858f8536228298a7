"""The types, and the table of operations. One `@operation` is all that a new one needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import TypeVar

from .values import Several, Undefined, Value

F = TypeVar("F", bound=Callable[..., Value])


class Type(Flag):
    NUMBER = auto()
    NUMBERS = auto()
    DATE = auto()
    DATES = auto()
    TEXT = auto()
    TEXTS = auto()
    TRUTH = auto()

    @property
    def is_list(self) -> bool:
        return self in Type.NUMBERS | Type.DATES | Type.TEXTS

    @property
    def member(self) -> "Type":
        return _MEMBERS.get(self, self)

    @property
    def listed(self) -> "Type":
        return next((many for many, one in _MEMBERS.items() if one is self), self)


_MEMBERS = {Type.NUMBERS: Type.NUMBER, Type.DATES: Type.DATE, Type.TEXTS: Type.TEXT}


@dataclass(frozen=True)
class Operation:
    name: str
    takes: tuple[Type, ...]
    """For each argument, the types that it may have."""
    gives: Type
    function: Callable[..., Value]
    notation: str = ""
    """How it is written for people, such as "{0} − {1}". By default, as a function."""
    symmetric: bool = False
    """Whether its two arguments can change places."""
    compares: bool = False
    """Whether its question names two things, for the four pointers to mark."""
    reuses: bool = False
    """Whether two arguments may rest on the very same words."""

    def result(self, given: Sequence[Type]) -> Type | None:
        """The type of the result, or None if the arguments do not fit.

        An operation from single values to a single value also runs down lists, row by row.
        """
        if len(given) != len(self.takes):
            return None
        if all(have in wanted for have, wanted in zip(given, self.takes, strict=True)):
            return self.gives
        fits = all(have.member in wanted for have, wanted in zip(given, self.takes, strict=True))
        return self.gives.listed if fits and self._runs_down_lists else None

    def __call__(self, *arguments: Value) -> Value:
        if self._runs_down_lists and any(isinstance(one, Several) for one in arguments):
            return Several(tuple(self.function(*row) for row in rows_of(*arguments)))
        return self.function(*arguments)

    @property
    def _runs_down_lists(self) -> bool:
        single = Type.NUMBER | Type.DATE
        return all(one in single for one in (*self.takes, self.gives))


OPERATIONS: dict[str, Operation] = {}


def operation(name: str, signature: str, notation: str = "", **flags: bool) -> Callable[[F], F]:
    """Register a function under a signature such as `"Numbers Number|Numbers -> Numbers"`."""
    takes, gives = (
        [reduce(or_, (Type[one.upper()] for one in word.split("|"))) for word in side.split()]
        for side in signature.split("->")
    )

    def register(function: F) -> F:
        OPERATIONS[name] = Operation(name, tuple(takes), gives[0], function, notation, **flags)
        return function

    return register


def rows_of(*columns: Value) -> list[tuple[Value, ...]]:
    """Lists side by side, with a single value repeated in every row."""
    lengths = {len(column.members) for column in columns if isinstance(column, Several)}
    if len(lengths) > 1:
        raise Undefined("The lists of figures to pair up are not equally long.")
    (length,) = lengths
    filled = (one.members if isinstance(one, Several) else (one,) * length for one in columns)
    return list(zip(*filled, strict=True))
