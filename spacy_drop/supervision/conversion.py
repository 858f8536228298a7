"""Makes the examples that training reads, one JSON line each, from every source."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ..datasets import Item
from ..mentions import Extent
from ..programs.trees import parse
from ..examples import TrainingExample, MentionPick
from ..decomposition.subquestions import rewrite
from ..problems.problem import read_problem
from ..problems.periods import asked_period
from . import plays, shares
from .edits import edited, flipped, swapped, without_operand
from .grounded import read_grounded
from .labelling import label, reading_example
from .shortening import shortened
from .written import Rejected, read_written

Record = dict[str, Any]
"""`source`, a `example`, and a `short` version of it or None."""
HELD_OUT_EVERY = 6
"""One SQuAD article in this many is kept out of training, to measure plain reading on."""
_CHUNK = 8
_SETS = {"numbers", "dates", "things"}


@dataclass
class Reach:
    """By answer type, how many questions there are and how many no program reaches."""

    questions: Counter[str] = field(default_factory=Counter)
    unreached: Counter[str] = field(default_factory=Counter)

    def table(self) -> list[tuple[str, int, int]]:
        rows = [(kind, n, self.unreached[kind]) for kind, n in sorted(self.questions.items())]
        return [*rows, ("all", self.questions.total(), self.unreached.total())]


def drop_records(items: Sequence[Item], reach: Reach, processes: int) -> Iterator[Record]:
    """The questions' own examples, edits of them, and new questions on their passages."""
    passages = [list(group) for _, group in groupby(items, lambda item: item.passage)]
    with ProcessPoolExecutor(processes) as pool:
        for asked, (own, new) in zip(
            passages, pool.map(_passage_records, passages, chunksize=_CHUNK), strict=True
        ):
            for item, records in zip(asked, own, strict=True):
                reach.questions[item.answer_type] += 1
                reach.unreached[item.answer_type] += not records
                yield from records
            yield from new


def split_articles(items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """SQuAD questions to train on, and those of the held-out articles."""
    titles = sorted({item.passage_id.rpartition("#")[0] for item in items})
    held = set(titles[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY])
    parts: tuple[list[Item], list[Item]] = ([], [])
    for item in items:
        parts[item.passage_id.rpartition("#")[0] in held].append(item)
    return parts


def squad_records(items: Iterable[Item]) -> Iterator[Record]:
    for item in items:
        if example := reading_example(item.question, item.passage, item.answers[0][0]):
            passage = shortened(example, random.Random(item.id))
            yield as_record(
                "squad", example, reading_example(item.question, passage, item.answers[0][0])
            )


def written_records(source: str, text: str, rejected: list[Rejected]) -> Iterator[Record]:
    for example in read_written(text):
        if isinstance(example, Rejected):
            rejected.append(example)
        else:
            yield as_record(source, example, None)


def grounded_records(
    source: str, text: str, passages: Mapping[str, str], rejected: list[Rejected]
) -> Iterator[Record]:
    for examples in read_grounded(text, passages):
        if isinstance(examples, Rejected):
            rejected.append(examples)
        else:
            yield as_record(source, *examples)


def _passage_records(items: Sequence[Item]) -> tuple[list[list[Record]], list[Record]]:
    passage, rng = items[0].passage, random.Random(items[0].id)
    if _is_football(items[0]):
        new = [as_record("plays", example) for example in plays.new_examples(passage, items, rng)]
    else:
        new = [as_record("shares", example) for example in shares.new_examples(passage, rng, 24)]
    return [_records(item) for item in items], new


def _is_football(item: Item) -> bool:
    return item.passage_id.startswith("nfl")


def _labelled(item: Item, passage: str) -> TrainingExample | None:
    answer = item.answers[0] if item.answers else ()
    example = label(item.question, passage, answer)
    return shares.relabelled(example, answer) if example and answer else example


def _records(item: Item) -> list[Record]:
    example, rng = _labelled(item, item.passage), random.Random(item.id)
    if example is None:
        return []
    passage = shortened(example, rng)
    short = _labelled(item, passage) if len(passage) < len(item.passage) else None
    brief = short or example
    derived = [("edited", edited(brief, rng)), ("lacking", without_operand(brief))]
    derived += [("subquestion", subquestion) for subquestion in _subquestions(brief)]
    derived += [("ordered", turned) for turned in _orders(brief)]
    return [
        as_record("football" if _is_football(item) else "drop", example, short),
        *(as_record(source, new) for source, new in derived if new),
    ]


def _orders(example: TrainingExample) -> list[TrainingExample | None]:
    """Which of two events came first, asked every way round, so that no shortcut fits."""
    if not parse(example.groundings[0].program).operation.endswith(("earlier", "later")):
        return []
    opposite = flipped(example)
    return [opposite, swapped(example), opposite and swapped(opposite)]


def _subquestions(example: TrainingExample) -> Iterator[TrainingExample]:
    """The two reading questions inside a subtraction whose operands are not in doubt."""
    best, *others = example.groundings
    doubt = any(other.weight > -0.5 for other in others)
    if best.program != "difference(number, number)" or not example.pointers or doubt:
        return
    problem = read_problem(example.question, example.passage)
    questions = rewrite(problem.asked, *map(problem.to_question, example.pointers))
    for question, pick in zip(questions, best.picks, strict=True):
        if isinstance(pick, MentionPick):
            number = problem.numbers[pick.chosen[0]].of(problem.text)
            if reading := reading_example(question, example.passage, number):
                yield reading


def as_record(
    source: str, example: TrainingExample, short: TrainingExample | None = None
) -> Record:
    whole, brief = (own and _conditioned(own).to_dict() for own in (example, short))
    return {"source": source, "example": whole, "short": brief}


def _conditioned(example: TrainingExample) -> TrainingExample:
    """With the words for `filter`: the period or the one date that narrows a set."""
    program = parse(example.groundings[0].program)
    if _SETS.isdisjoint(program.leaves):
        return example
    problem = read_problem(example.question, example.passage)
    dates = [date for date in problem.dates if problem.question.holds(date)]
    alone = len(dates) == 1 and not program.compares and "number" not in program.leaves
    words = asked_period(problem) or (dates[0] if alone else None)
    return replace(example, condition=words and Extent(words.start, words.end))
