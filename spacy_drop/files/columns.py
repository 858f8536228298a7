"""Tell which of a user's columns holds what, and name new columns so that none is replaced."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Role = Literal["passage", "question", "answer", "id"]

_USUAL_NAMES: dict[Role, tuple[str, ...]] = {
    "passage": ("passage", "context", "text", "paragraph", "document", "passage_text"),
    "question": ("question", "query", "question_text"),
    "answer": ("answer", "answers", "gold_answer", "expected_answer", "answer_text"),
    "id": ("query_id", "question_id", "qid", "id"),
}
"""In order of preference, for a file that has several."""
_PUNCTUATION = re.compile(r"[^\w#]|_")
"""Not "#", since "Question #" holds no questions."""


@dataclass(frozen=True)
class Columns:
    """The names of the columns to read. Each one left out is looked for under its usual names."""

    passage: str | None = None
    question: str | None = None
    answer: str | None = None
    id: str | None = None

    def find(self, role: Role, names: Iterable[str]) -> str | None:
        """The one of `names` that plays this role, if any does."""
        names = list(names)
        if (given := self.given(role)) in names:
            return given
        for wanted in self._wanted(role):
            alike = [name for name in names if plain(name) == plain(wanted)]
            found = [name for name in alike if name.casefold() == wanted.casefold()] or alike
            if len(found) > 1:
                raise ValueError(
                    f"Both {found[0]!r} and {found[1]!r} could be the {role} column. Rename one."
                )
            if found:
                return found[0]
        return None

    def given(self, role: Role) -> str | None:
        name: str | None = getattr(self, role)
        return name

    def missing(self, role: Role) -> str:
        """What to tell a user whose file has no column for this role."""
        if given := self.given(role):
            return f"There is no column {given!r}. Check --{role}-column."
        usual = ", ".join(_USUAL_NAMES[role][:3])
        return f"There is no {role} column ({usual}). Name it with --{role}-column."

    def _wanted(self, role: Role) -> tuple[str, ...]:
        given = self.given(role)
        return (given,) if given else _USUAL_NAMES[role]


def plain(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return _PUNCTUATION.sub("", name).casefold()


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with `predicted_` before it for as long as the user has a column of that name."""
    used = set(map(plain, taken))
    while plain(name) in used:
        name = f"predicted_{name}"
    return name
