"""Facts about each word piece that a rule knows, and a small encoder would be slow to learn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..document import Cell, Segment
from ..mentions import NUMBER_KINDS, DateMention, Extent, NumberMention
from ..problems.periods import asked_period, named_periods, told_periods
from ..problems.problem import Problem
from ..programs.measures import dimension, is_money
from ..text.units import UNITS, asked_unit
from .structure import Structure

Ints = NDArray[np.int64]


class Hint(IntEnum):
    """New hints go at the end, so that saved weights keep their places."""

    SHARED_STEM = 0
    NUMBER_KIND = 1
    RANK_FROM_TOP = 2
    RANK_FROM_BOTTOM = 3
    DATE_ORDER = 4
    QUARTER = 5
    QUARTER_ASKED = 6
    PLACE = 7
    ALIKE = 8
    SEGMENT_MATCH = 9
    ROW_COVER = 10
    COLUMN_COVER = 11
    BEST_COLUMN = 12
    HEADING_MATCH = 13
    COLUMN = 14
    RECENCY = 15
    UNIT = 16
    DATE_KIND = 17


HINTS = (4, 5, 5, 5, 9, 6, 3, 8, 5, 4, 5, 5, 2, 2, 9, 4, 8, 5)
"""How many values each hint takes. 0 is "does not apply"."""
_RANKS = 4
_PLACES = {"sentence": 0, "heading": 1, "item": 2, "field": 3, "header": 4, "row": 5}
_BODY_CELL, _TOTAL_CELL = 6, 7
Fact = tuple[Extent, Hint, int]


def hints_of(structure: Structure, starts: Ints, ends: Ints, word: Ints) -> Ints:
    """(T, len(HINTS)), from each piece's characters and the index of its word."""
    problem, hints = structure.problem, np.zeros((len(starts), len(HINTS)), dtype=np.int64)
    facts = [
        *_of_numbers(structure),
        *_of_dates(problem),
        *_of_quarters(problem),
        *_of_segments(structure),
        *_of_cells(structure),
    ]
    firsts = np.searchsorted(ends, [extent.start for extent, _, _ in facts], side="right")
    stops = np.searchsorted(starts, [extent.end for extent, _, _ in facts])
    for (_, hint, value), first, stop in zip(facts, firsts.tolist(), stops.tolist(), strict=True):
        hints[first:stop, hint] = value
    shared, alike = _of_words(structure)
    real = ends > starts
    hints[:, Hint.SHARED_STEM] = shared[word] * real + 2 * (starts >= problem.question.start)
    hints[:, Hint.ALIKE] = alike[word] * real
    return hints


def _of_words(structure: Structure) -> tuple[Ints, Ints]:
    matches, problem = structure.matches, structure.problem
    stems, at = matches.stems, matches.passage
    shared = np.isin(stems, np.setdiff1d(np.intersect1d(stems[:at], stems[at:]), [0]))
    named = np.array([not problem.text[word.start].islower() for word in problem.words[at:]])
    named[:1] &= problem.asked[:1].isdigit()
    asked = np.where(matches.alike.any(0), 2, 3 + named) * matches.content[at:]
    return shared.astype(np.int64), np.concatenate([structure.repeated, asked])


def _of_numbers(structure: Structure) -> Iterator[Fact]:
    """A number is ranked within its column, or else among those in the same unit."""
    problem = structure.problem
    peers, wanted = defaultdict(list), dimension(asked_unit(problem.asked))
    for mention in problem.numbers:
        yield mention, Hint.NUMBER_KIND, NUMBER_KINDS.index(mention.kind) + 1
        yield mention, Hint.UNIT, _unit_class(mention, wanted)
        cell = structure.cell_of(mention)
        if (
            mention.kind == "amount"
            and problem.passage.holds(mention)
            and not (cell and cell.total)
        ):
            unit = mention.unit in UNITS and mention.unit
            peers[(cell.table, cell.column) if cell else unit].append(mention)
    for group in peers.values():
        places = {value: i for i, value in enumerate(sorted({one.value for one in group}))}
        for mention in group:
            yield mention, Hint.RANK_FROM_TOP, min(len(places) - places[mention.value], _RANKS)
            yield mention, Hint.RANK_FROM_BOTTOM, min(places[mention.value] + 1, _RANKS)


def _unit_class(mention: NumberMention, wanted: str | None) -> int:
    measure = dimension(mention.unit)
    if measure is None:
        return 1 if mention.unit is None else 2
    if measure == "%" or is_money(mention.unit):
        return 3 if measure == "%" else 4
    return 7 if measure == wanted else 5 if measure in ("duration", "calendar") else 6


def _of_dates(problem: Problem) -> Iterator[Fact]:
    days = [
        (d.year or d.implied_year or 0, d.month or 0, d.day or 0, d.quarter or 0, d.seconds or 0)
        for d in problem.dates
    ]
    order = {day: i for i, day in enumerate(sorted(set(days)))}
    steps = HINTS[Hint.DATE_ORDER] - 2
    for day, date in zip(days, problem.dates, strict=True):
        yield date, Hint.DATE_ORDER, 1 + order[day] * steps // max(len(order) - 1, 1)
        yield date, Hint.DATE_KIND, _date_kind(date)


def _date_kind(date: DateMention) -> int:
    return 1 if date.seconds is not None else 2 if date.day else 3 if date.month else 4


def _of_quarters(problem: Problem) -> Iterator[Fact]:
    asked = asked_period(problem)
    for told in told_periods(problem) if named_periods(problem.asked) else ():
        yield told, Hint.QUARTER, min(told.quarters)
        if asked:
            yield told, Hint.QUARTER_ASKED, 1 if told.quarters <= asked.quarters else 2


def _of_segments(structure: Structure) -> Iterator[Fact]:
    segments = structure.segments
    for rows in (False, True):
        own = [segment for segment in segments if (segment.kind == "row") == rows]
        scores = _rarity_scores(structure, [_worded(structure, segment) for segment in own])
        for segment, score in zip(own, scores, strict=True):
            level = 0 if not score else 3 if score == 1 else 2 if score >= 0.5 else 1
            yield segment, Hint.SEGMENT_MATCH, level
    for segment in segments:
        yield segment, Hint.PLACE, _PLACES[segment.kind]
        yield segment, Hint.HEADING_MATCH, int(structure.cover(structure.headings(segment)) > 0)
        if segment.kind == "row":
            covers = (structure.cover([cell]) for cell in _worded(structure, segment))
            yield segment, Hint.ROW_COVER, _level(max(covers, default=0.0))


def _worded(structure: Structure, segment: Segment) -> Sequence[Extent]:
    """What a question can name a segment by: for a row, its labels and its cells of words."""
    if segment.kind != "row":
        return [segment]
    text = structure.problem.text
    labels = [label for cell in segment.cells[-1:] for label in cell.row_labels]
    return [*labels, *(c for c in segment.cells if any(map(str.isalpha, c.of(text))))]


def _of_cells(structure: Structure) -> Iterator[Fact]:
    columns = list(dict.fromkeys(cell.column_labels for cell in structure.cells))
    scores = dict(zip(columns, _rarity_scores(structure, columns), strict=True))
    periods = defaultdict(set)
    for cell in structure.cells:
        periods[cell.table].add(structure.period(cell))
    recency = {table: sorted(own, reverse=True) for table, own in periods.items()}
    cover = cache(structure.cover)
    for cell in structure.cells:
        yield cell, Hint.COLUMN, 1 + cell.column % (HINTS[Hint.COLUMN] - 1)
        if not cell.header:
            yield cell, Hint.COLUMN_COVER, _level(cover(cell.column_labels))
            yield cell, Hint.BEST_COLUMN, int(scores[cell.column_labels] == 1)
            if period := structure.period(cell):
                yield cell, Hint.RECENCY, min(recency[cell.table].index(period) + 1, 3)
            if not _is_label(cell):
                yield cell, Hint.PLACE, _TOTAL_CELL if cell.total else _BODY_CELL


def _is_label(cell: Cell) -> bool:
    return not cell.column or any(label.overlaps(cell) for label in cell.row_labels)


def _rarity_scores(structure: Structure, rivals: Sequence[Sequence[Extent]]) -> list[float]:
    """How much of the question each has, with rare words counting most, as a share of the best."""
    if not rivals:
        return []
    asked = np.stack([structure.asked_in(extents) for extents in rivals])
    covers = np.array([structure.cover(extents) for extents in rivals])
    scores = asked @ np.log1p(len(rivals) / np.maximum(asked.sum(0), 1)) + covers / 2
    shares: list[float] = (scores / max(scores.max(), 1e-9)).round(6).tolist()
    return shares


def _level(cover: float) -> int:
    return 1 if not cover else 4 if cover >= 1 else 3 if cover >= 0.5 else 2
