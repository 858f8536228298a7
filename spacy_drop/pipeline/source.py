"""A Doc's problem, and the way back from its offsets to the Doc's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..mentions import Extent
from ..problems.problem import Problem
from ..problems.shortlist import Shortlister
from ..records import Evidence


@dataclass(frozen=True)
class Source:
    text: str
    """The Doc's."""
    problem: Problem
    shortlister: Shortlister
    passage_start: int
    question_start: int | None
    """None if the question was set on the Doc, and so is not in its text."""
    expect: str | None
    chunks: Sequence[tuple[int, int, str | int]]
    """Stretches of the text, with the key of the chunk that each came from."""

    def around(self, spans: Iterable[Extent]) -> Problem:
        """The problem with these places shown too, which another question may have found."""
        problem = self.problem
        more = {problem.document.segment_at(at) for s in spans for at in (s.start, s.end - 1)}
        if more <= set(problem.shown):
            return problem
        return Problem.of(problem.asked, problem.document, more.union(problem.shown))

    def evidence(self, extent: Extent) -> Evidence | None:
        problem = self.problem
        if extent.start < problem.question.start:
            at, shift = problem.document.original(extent), self.passage_start
        elif self.question_start is not None:
            at = problem.cleaned_question.original(problem.to_question(extent))
            shift = self.question_start
        else:
            return None
        start, end = at.start + shift, at.end + shift
        chunk = next((key for first, last, key in self.chunks if first <= start < last), None)
        return Evidence(start, end, self.text[start:end], problem.label(extent), chunk)
