"""Cuts a list and its context out of a passage, and makes checked examples on it."""

import random
from collections.abc import Iterator

from ...examples import TrainingExample, whole_problem
from ...mentions import Extent
from ...problems.problem import Problem
from ..written import read_written
from .asking import KINDS, Asker, mark_name
from .lists import Share, ShareList, find_lists

PER_PASSAGE = 24
_ATTEMPTS = 80
_CONTEXT = 260
"""The longest sentence that is kept only to distract, in characters."""


def new_examples(
    passage: str, rng: random.Random, count: int = PER_PASSAGE
) -> Iterator[TrainingExample]:
    """Up to `count` checked examples, each on the few sentences around one list."""
    problem = whole_problem("", passage)
    lists = [found for found in find_lists(problem) if sum(bool(s.label) for s in found.shares) > 2]
    weights = [0.3 if found.topic == "headcount" else 1.0 for found in lists]
    # Three counts alone bear few distinct questions.
    count = min(count, round(count * sum(weights)))
    asked: set[tuple[int, str]] = set()
    for _ in range(_ATTEMPTS):
        if len(asked) == count:
            return
        found = rng.choices(lists, weights)[0]
        sentences = _window(found, lists, problem, rng)
        total = _total(found, sentences, problem)
        found = (found.in_heads() if rng.random() < 0.4 else None) or found
        kind = rng.choices(list(KINDS), list(KINDS.values()))[0]
        line = kind(Asker(problem, found, rng, total))
        if line is None or (key := (found.sentence, line.partition(" | ")[2])) in asked:
            continue
        shares = [*found.shares, *found.asides, *([total] if total else [])]
        for example in read_written(f"P {_marked(sentences, shares, problem)}\n{line}"):
            if isinstance(example, TrainingExample):
                asked.add(key)
                yield example


def _window(
    found: ShareList, lists: list[ShareList], problem: Problem, rng: random.Random
) -> list[int]:
    """The list's sentence, those of its asides, and neighbours with no list on the same topic."""
    keep = {found.sentence, *(problem.sentence_of(aside.number) for aside in found.asides)}
    rivals = {other.sentence for other in lists if other.topic in (found.topic, "other")}
    near = [
        index
        for index, sentence in enumerate(problem.sentences[:-1])
        if index not in keep | rivals and sentence.end - sentence.start <= _CONTEXT
    ]
    near.sort(key=lambda index: abs(index - found.sentence) + 2 * rng.random())
    return sorted([*keep, *near[: max(rng.choice((2, 3, 3, 4)) - len(keep), 0)]])


def _total(found: ShareList, sentences: list[int], problem: Problem) -> Share | None:
    homes = found.topic == "household"
    wholes = [
        number
        for number in problem.numbers
        if number.unit == ("households" if homes else "people")
        and problem.sentence_of(number) in ([found.sentence] if homes else sentences)
        and problem.text[: number.start].lower().endswith("there were ")
    ]
    of_everyone = found.topic in ("age", "race", "ancestry", "household")
    return Share(wholes[0], None) if len(wholes) == 1 and of_everyone else None


def _marked(sentences: list[int], shares: list[Share], problem: Problem) -> str:
    marks: list[tuple[Extent, str]] = [(share.number, mark_name("n", share)) for share in shares]
    marks += [(share.label, mark_name("h", share)) for share in shares if share.label]
    pieces = []
    for sentence in (problem.sentences[index] for index in sentences):
        at = sentence.start
        for extent, name in sorted(marks, key=lambda mark: mark[0].start):
            if sentence.holds(extent):
                pieces += [problem.text[at : extent.start], f"{{{name} {extent.of(problem.text)}}}"]
                at = extent.end
        pieces += [problem.text[at : sentence.end], " "]
    return "".join(pieces).replace("\n", " ").strip()
