"""Makes the lessons that training reads, one JSON line each, from every source."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from ..datasets import Item
from ..programs.lessons import Lesson, MentionPick
from ..programs.subquestions import rewrite
from ..text.case import read_case
from .labelling import label, reading_lesson
from .shortening import shortened
from .written import Rejected, read_written

Record = dict[str, Any]
"""`source`, a `lesson`, and a `short` version of it or None."""
HELD_OUT_EVERY = 6
"""One SQuAD article in this many is kept out of training, to measure plain reading on."""
_CHUNK = 64


@dataclass
class Reach:
    """By answer type, how many questions there are and how many no program reaches."""

    questions: Counter[str] = field(default_factory=Counter)
    unreached: Counter[str] = field(default_factory=Counter)

    def table(self) -> list[tuple[str, int, int]]:
        rows = [(kind, n, self.unreached[kind]) for kind, n in sorted(self.questions.items())]
        return [*rows, ("all", self.questions.total(), self.unreached.total())]


def drop_records(items: Sequence[Item], reach: Reach, processes: int) -> Iterator[Record]:
    with ProcessPoolExecutor(processes) as pool:
        for item, records in zip(items, pool.map(_records, items, chunksize=_CHUNK), strict=True):
            reach.questions[item.answer_type] += 1
            reach.unreached[item.answer_type] += not records
            yield from records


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


def _records(item: Item) -> list[Record]:
    answer = item.answers[0] if item.answers else ()
    lesson = label(item.question, item.passage, answer)
    if lesson is None:
        return []
    passage = shortened(lesson, random.Random(item.id))
    short = label(item.question, passage, answer) if len(passage) < len(item.passage) else None
    source = "football" if item.passage_id.startswith("nfl") else "drop"
    records = [as_record(source, lesson, short)]
    return records + [as_record("subquestion", sub, None) for sub in _subquestions(short or lesson)]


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
    return {"source": source, "lesson": lesson.to_dict(), "short": short and short.to_dict()}
