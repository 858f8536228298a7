"""The answers to a Doc's subquestions, and the candidates that they give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..decomposition.combining import combine
from ..decomposition.subanswers import Spans, picks
from ..decomposition.trees import Decomposition
from ..programs.answers import Options
from .candidates import Candidate, candidates, quoted
from .source import Source


@dataclass(frozen=True, eq=False)
class Subanswers:
    """A lazy value: each subquestion costs a pass of the encoder, and few can change the answer."""

    questions: Sequence[str]
    decomposition: Decomposition | None
    read: Callable[[str], Spans]
    source: Source
    options: Options | None
    wanted: bool
    """Whether the user is to see them, even if they cannot change the answer."""

    @cached_property
    def _spans(self) -> list[Spans]:
        return [self.read(question) for question in self.questions]

    def to_data(self) -> list[dict[str, Any]]:
        """For `doc._.subanswers`."""
        data = []
        for question, ((chance, span), *_) in zip(self.questions, self._spans, strict=True):
            found = span and self.source.evidence(span)
            answer = found and {"start": found.start, "end": found.end, "text": found.text}
            data.append({"question": question, "answer": answer, "chance": chance})
        return data

    def candidates(self) -> list[Candidate]:
        """The results of the template's operation, for each program that it serves."""
        questions, decomposition, source = self.questions, self.decomposition, self.source
        # Other code may have set subquestions of its own, which fit if there are as many.
        if not decomposition or len(decomposition.tree.leaves) != len(questions):
            return []
        values = [
            picks(spans, leaf.operation, questions[i], [*questions[:i], *questions[i + 1 :]], whole)
            for i, (leaf, spans) in enumerate(
                zip(decomposition.tree.leaves, self._spans, strict=True)
            )
            for whole in [source.around(span for _, span in spans if span)]
        ]
        found: list[Candidate] = []
        for program in decomposition.programs:
            tree = replace(decomposition.tree, operation=program.partition("(")[0])
            outcomes = combine(tree, values, decomposition.templates)
            shown = tree.render(map(quoted, questions))
            if tree.registered:  # Its result stands as the user's code gave it.
                found += [Candidate(program, shown, outcome) for outcome in outcomes]
            else:
                found += candidates(outcomes, program, shown, source, self.options)
        return found
