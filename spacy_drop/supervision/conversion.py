"""Makes the lessons that training reads, one JSON line each, from every source."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ..datasets import Item
from ..mentions import Extent
from ..programs.grammar import parse
from ..programs.lessons import Lesson, MentionPick
from ..programs.subquestions import rewrite
from ..text.case import read_case
from ..text.periods import asked_period
from . import plays, shares
from .edits import edited, flipped, swapped, without_operand
from .grounded import read_grounded
from .labelling import label, reading_lesson
from .shortening import shortened
from .written import Rejected, read_written

Record = dict[str, Any]
"""`source`, a `lesson`, and a `short` version of it or None."""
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
    """The questions' own lessons, edits of them, and new questions on their passages."""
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
        if lesson := reading_lesson(item.question, item.passage, item.answers[0][0]):
            passage = shortened(lesson, random.Random(item.id))
            yield as_record(
                "squad", lesson, reading_lesson(item.question, passage, item.answers[0][0])
            )


def written_records(source: str, text: str, rejected: list[Rejected]) -> Iterator[Record]:
    for lesson in read_written(text):
        if isinstance(lesson, Rejected):
            rejected.append(lesson)
        else:
            yield as_record(source, lesson, None)


def grounded_records(
    source: str, text: str, passages: Mapping[str, str], rejected: list[Rejected]
) -> Iterator[Record]:
    for lessons in read_grounded(text, passages):
        if isinstance(lessons, Rejected):
            rejected.append(lessons)
        else:
            yield as_record(source, *lessons)


def _passage_records(items: Sequence[Item]) -> tuple[list[list[Record]], list[Record]]:
    passage, rng = items[0].passage, random.Random(items[0].id)
    if _is_football(items[0]):
        new = [as_record("plays", lesson) for lesson in plays.new_lessons(passage, items, rng)]
    else:
        new = [as_record("shares", lesson) for lesson in shares.new_lessons(passage, rng, 24)]
    return [_records(item) for item in items], new


def _is_football(item: Item) -> bool:
    return item.passage_id.startswith("nfl")


def _labelled(item: Item, passage: str) -> Lesson | None:
    answer = item.answers[0] if item.answers else ()
    lesson = label(item.question, passage, answer)
    return shares.relabelled(lesson, answer) if lesson and answer else lesson


def _records(item: Item) -> list[Record]:
    lesson, rng = _labelled(item, item.passage), random.Random(item.id)
    if lesson is None:
        return []
    passage = shortened(lesson, rng)
    short = _labelled(item, passage) if len(passage) < len(item.passage) else None
    brief = short or lesson
    derived = [("edited", edited(brief, rng)), ("lacking", without_operand(brief))]
    derived += [("subquestion", subquestion) for subquestion in _subquestions(brief)]
    derived += [("ordered", turned) for turned in _orders(brief)]
    return [
        as_record("football" if _is_football(item) else "drop", lesson, short),
        *(as_record(source, new) for source, new in derived if new),
    ]


def _orders(lesson: Lesson) -> list[Lesson | None]:
    """Which of two events came first, asked every way round, so that no shortcut fits."""
    if not parse(lesson.groundings[0].program).operation.endswith(("earlier", "later")):
        return []
    opposite = flipped(lesson)
    return [opposite, swapped(lesson), opposite and swapped(opposite)]


def _subquestions(lesson: Lesson) -> Iterator[Lesson]:
    """The two reading questions inside a subtraction whose operands are not in doubt."""
    best, *others = lesson.groundings
    doubt = any(other.weight > -0.5 for other in others)
    if best.program != "difference(number, number)" or not lesson.pointers or doubt:
        return
    case = read_case(lesson.question, lesson.passage)
    questions = rewrite(case.asked, *map(case.to_question, lesson.pointers))
    for question, pick in zip(questions, best.picks, strict=True):
        if isinstance(pick, MentionPick):
            number = case.numbers[pick.chosen[0]].of(case.text)
            if reading := reading_lesson(question, lesson.passage, number):
                yield reading


def as_record(source: str, lesson: Lesson, short: Lesson | None = None) -> Record:
    whole, brief = (own and _conditioned(own).to_dict() for own in (lesson, short))
    return {"source": source, "lesson": whole, "short": brief}


def _conditioned(lesson: Lesson) -> Lesson:
    """With the words for `filter`: the period or the one date that narrows a set."""
    program = parse(lesson.groundings[0].program)
    if _SETS.isdisjoint(program.leaves):
        return lesson
    case = read_case(lesson.question, lesson.passage)
    dates = [date for date in case.dates if case.question.holds(date)]
    alone = len(dates) == 1 and not program.compares and "number" not in program.leaves
    words = asked_period(case) or (dates[0] if alone else None)
    return replace(lesson, condition=words and Extent(words.start, words.end))
