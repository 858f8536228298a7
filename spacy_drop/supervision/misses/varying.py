"""Edits that leave a question answerable, so that an edit's traces are no reason to decline."""

import re
from dataclasses import replace
from random import Random

from ...examples import TrainingExample
from ...mentions import Extent
from ..tabular.naming import ORDER, is_period, stems
from .editing import Edit, deleting, edited, grid_of, replacing, rewriting
from .removing import without
from .swapping import YEAR, Labels, named_label

_SHORT_YEAR = re.compile(
    rf"(?i)fy ?\d\d\b|{YEAR}[/–-]\d\d\b(?!-)|'\d\d\b|\d/\d\d?/\d\d\b|[a-z]-\d\d\b"
)
_IN_ORDER = re.compile(
    r"(?i)of which|balance|cumulative|running|\bsub-?total|\bnet\b|\bless\b|\bup to"
)


def same_answer(example: TrainingExample, twin: TrainingExample | None) -> TrainingExample | None:
    """The twin, if its program picks under the same labels and gives the same result."""

    def reading(own: TrainingExample) -> object:
        value = own.groundings[0].replay(own.problem, own.pointers).value
        picked = (at for pick in own.groundings[0].picks for at in pick.chosen)
        return value and sorted(value.parts), sorted(own.problem.label(at) or "" for at in picked)

    return twin if twin and twin.groundings and reading(twin) == reading(example) else None


def thinned(example: TrainingExample, rng: Random) -> TrainingExample | None:
    """Without a row, a column or a sentence that the question has no use for."""
    problem, asked = example.problem, stems(example.problem.asked)
    needed = {problem.sentence_of(at) for at in example.groundings[0].evidence()}
    spare = [
        segment
        for n, segment in enumerate(problem.document.segments)
        if segment.kind not in ("heading", "header") and len(segment.cells) != 1 and n
        if not {n, n + (not segment.cells)} & needed
        and len(stems(segment.of(problem.text)) & asked) < 2
    ]
    if not spare or ORDER.search(problem.asked):
        return None
    segment = rng.choice(spare)
    if not segment.cells:
        told = stems(segment.of(problem.text)) & asked
        return None if told else same_answer(example, edited(example, [deleting(example, segment)]))
    cell, column = rng.choice(segment.cells[1:]), rng.random() < 0.35
    grid = grid_of(example, cell.table)
    gone = [row[cell.column] for row in grid] if column else segment.cells
    if any(c and stems(c.of(problem.text)) & asked for c in gone) or not (
        rest := without(grid, cell, column)
    ):
        return None
    return same_answer(example, edited(example, [rewriting(example, grid, rest, rng)]))


def shuffled(example: TrainingExample, rng: Random) -> TrainingExample | None:
    """With a table's records in another order, where their order tells nothing."""
    problem = example.problem
    cells = [segment.cells[0] for segment in problem.document.segments if segment.cells]
    if (
        not cells
        or ORDER.search(problem.asked)
        or re.search("first|second\\(|last|told", example.groundings[0].program)
    ):
        return None
    grid = grid_of(example, rng.choice(cells).table)
    body = [n for n, row in enumerate(grid) if row[0] and not (row[0].header or row[0].total)]
    texts = [[cell.of(problem.text) for cell in row if cell] for row in grid]
    if (
        any(map(_IN_ORDER.search, map(" ".join, texts)))
        or any(
            len(texts[n]) < 2 or is_period(texts[n][0]) or texts[n][0][0].isdigit() for n in body
        )
        or len(body) < 3
        or body[-1] - body[0] >= len(body)
    ):
        return None
    new = [*grid[: body[0]], *(grid[n] for n in rng.sample(body, len(body))), *grid[body[-1] + 1 :]]
    return same_answer(example, edited(example, [rewriting(example, grid, new, rng)]))


def years_shifted(example: TrainingExample, rng: Random) -> TrainingExample | None:
    text, by = f"{example.passage}\n{example.question}", rng.choice([-7, -4, -3, -2, -1, 1, 2, 4])
    years = list(re.finditer(rf"(?<![\d$£€]){YEAR}(?!\d)", text))
    if not years or _SHORT_YEAR.search(text):
        return None
    twin = edited(example, [Edit(Extent(*year.span()), str(int(year[0]) + by)) for year in years])
    old, new = (
        own.groundings and own.groundings[0].replay(own.problem, own.pointers).value
        for own in (example, twin)
    )
    if not (old and new):
        return None
    back = tuple(re.sub(YEAR, lambda year: str(int(year[0]) - by), part) for part in new.parts)
    return twin if old.parts in (new.parts, back) else None


def renamed(example: TrainingExample, labels: Labels, rng: Random) -> TrainingExample | None:
    """With a label changed in the passage and the question alike."""
    if not (found := named_label(example, labels, rng)):
        return None
    old, new, _ = found
    twin = edited(example, replacing(example, old, new, passage=True))
    if not twin.groundings or old.lower() in twin.question.lower():
        return None
    a, b = (own.groundings[0].replay(own.problem, own.pointers).value for own in (example, twin))
    same = (
        a
        and b
        and [p.lower().replace(old.lower(), new.lower()) for p in a.parts]
        == [p.lower() for p in b.parts]
    )
    return twin if same else None


def retyped(example: TrainingExample, rng: Random) -> TrainingExample:
    """Its question may lose its capitals or its question mark, which moves nothing."""
    question = example.question.lower() if rng.random() < 0.25 else example.question
    question = question.removesuffix("?") if rng.random() < 0.2 else question
    if question == example.question or len(question) > len(example.question):
        return example
    twin = replace(example.as_given(), question=question).located()
    return example if not twin.groundings else same_answer(example, twin) or example
