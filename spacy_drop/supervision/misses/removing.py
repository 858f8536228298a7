"""Near misses whose passage has lost an operand's row, column or sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, permutations
from random import Random

from ...document import Cell
from ...examples import TrainingExample
from ...mentions import Extent, NumberMention
from ...problems.problem import Problem
from ...programs.measures import is_money
from ...programs.trees import LEAVES
from ...programs.values import Quantity
from ..tabular.naming import DERIVED, ORDER, stems, with_synonyms
from .editing import Edit, Grid, deleting, edited, grid_of, rewriting
from .swapping import context, operands

_MOST_REPEATS, _MOST_NEIGHBOURS, _MOST_WORDS = 2, 14, 3
_KNOWN = (7, 12, 24, 52, 365)
"""Of the calendar, which need no sentence."""
_CORRECTION = re.compile(
    r"(?i)\b(?:correct|revis|amend|updat|instead|now\b|actual|replac|supersed|rather|no longer"
    r"|moved|chang|resched|except|unless|overr|extend|waive|sorry|new\b)"
)
"""Without such a sentence, an earlier one answers."""
_RANKED = re.compile(r"(?i)\b(?:most|least|\w{3,}est|only|current\w*)\b")
_ASKING = stems(
    "total percentage percent change average number amount figure value difference work"
)


def removed(example: TrainingExample, rng: Random) -> TrainingExample | None:
    problem, program = example.problem, example.groundings[0]
    picked = operands(example)
    if (
        not picked
        or program.tree.operation in ("confirms", "denies")
        or "things" in program.program
    ):
        return None
    group = rng.choice(picked)
    target = next((n for n in problem.numbers if n.overlaps(group)), None)
    listed = any(LEAVES[leaf].is_list for leaf in program.tree.leaves)
    if cell := problem.document.cell_at(group.start):
        found = _from_table(example, cell, listed or rng.random() < 0.35, rng)
    else:
        found = None if listed and _is_member(example, group) else _from_prose(example, group)
    if found is None or (target and _follows(target, problem)):
        return None
    edits, lacking = found
    repeats = _repeats(group, target, problem)
    tabled = [at for at in repeats if problem.document.cell_at(at.start)]
    told = {problem.sentence_of(at) for at in repeats} - {problem.sentence_of(group)}
    if (tabled and (not cell or _is_distinctive(group, problem))) or len(told) > _MOST_REPEATS:
        return None
    told -= {problem.sentence_of(at) for at in tabled}
    edits += [deleting(example, problem.sentences[index]) for index in told]
    if any(a.old.overlaps(b.old) for a, b in permutations(edits, 2)):
        return None
    miss = edited(example, edits, lost=[group])
    if _still_stated(example, miss):
        return None
    asked = [word for word in miss.problem.words if miss.problem.question.holds(word)]
    unmatched = tuple(word for word in asked if stems(word.of(miss.problem.text)) & lacking)
    return replace(miss, unmatched=unmatched) if unmatched else None


def _still_stated(example: TrainingExample, miss: TrainingExample) -> bool:
    """Whether the passage gives a computed answer outright, as a column of changes does."""
    best = example.groundings[0]
    value = best.replay(example.problem, example.pointers).value
    if not best.tree.arguments or not isinstance(value, Quantity):
        return False
    size = abs(float(value.value))
    return any(
        abs(abs(float(n.value)) - size) <= (max(0.5, 0.02 * size) if n.unit == "%" else 0.02 * size)
        for n in miss.problem.numbers
        if n.kind == "amount" and (n.unit == "%") == (value.unit == "%")
    )


def _is_member(example: TrainingExample, extent: Extent) -> bool:
    return any(len(p.groups) > 1 and extent in p.chosen for p in example.groundings[0].picks)


def without(grid: Grid, cell: Cell, column: bool) -> Grid | None:
    """None where a label that is written once for several rows or columns would go."""
    if not column:
        rest = [row for row in grid if cell not in row]
        body = [row for row in rest if any(c and not c.header for c in row[1:])]
        return rest if len(body) > 1 and all(row[0] for row in body) else None
    others = {
        at.start
        for row in grid
        for c in row
        if c and c.column != cell.column
        for at in c.column_labels
    }
    shared = any(own.start in others for row in grid if (own := row[cell.column]))
    rest = [[*row[: cell.column], *row[cell.column + 1 :]] for row in grid]
    return None if shared or not cell.column or len(rest[0]) < 2 else list(filter(any, rest))


def _from_table(
    example: TrainingExample, cell: Cell, column: bool, rng: Random
) -> tuple[list[Edit], frozenset[str]] | None:
    problem, grid = example.problem, grid_of(example, cell.table)
    ranked = not column and (_RANKED.search(problem.asked) or ORDER.search(problem.asked))
    headers = " ".join(c.of(problem.text) for row in grid for c in row if c and c.header)
    if (
        cell.total
        or ranked
        or (column and DERIVED.search(headers))
        or not (rest := without(grid, cell, column))
    ):
        return None

    def words(own: Cell) -> frozenset[str]:
        if column:
            return stems(" ".join(label.of(problem.text) for label in own.column_labels))
        row = problem.sentences[problem.sentence_of(own)]
        return stems(" ".join(at.of(problem.text) for at in (row, *own.row_labels)))

    cells = [c for s in problem.document.segments for c in s.cells if not c.header]
    line = "column" if column else "row"
    gone = [c for c in cells if (c.table, getattr(c, line)) == (cell.table, getattr(cell, line))]
    kept = {(c.table, getattr(c, line)): c for c in cells if c not in gone}
    lacking = _lacking(problem, words(cell), list(map(words, kept.values())))
    # The highest of a row is still there without one column, unless the question names it.
    sets = [pick.chosen for pick in example.groundings[0].picks if len(pick.groups) > 1]
    across = any(len({*map(problem.sentence_of, own)}) < len(own) for own in sets)
    if not across and not stems(problem.asked) & words(cell):
        lacking = _paraphrase(problem, stems(problem.document.text))
    prose = [s.of(problem.text) for s in problem.document.segments if not s.cells]
    # Prose that speaks of the same thing with a number may give it in other terms.
    if any(lacking <= stems(text) and re.search(r"[$£€%]", text) for text in prose if not column):
        return None
    return [rewriting(example, grid, rest, rng)], lacking


def _from_prose(
    example: TrainingExample, extent: Extent
) -> tuple[list[Edit], frozenset[str]] | None:
    problem = example.problem
    own = problem.document.segments[problem.document.segment_at(extent.start)]
    if own.kind == "heading" or not own.holds(extent) or _CORRECTION.search(own.of(problem.text)):
        return None
    others = [stems(context(s, problem)) for s in problem.document.segments if s != own]
    lacking = _lacking(problem, stems(own.of(problem.text)), others)
    left = with_synonyms(frozenset().union(*others))
    if any(map(extent.overlaps, (*problem.numbers, *problem.dates))):
        return [deleting(example, own)], lacking or _paraphrase(problem, left)
    # Words may be said again in other words, unless the sentence alone speaks of the matter.
    return ([deleting(example, own)], lacking) if lacking - left else None


def _paraphrase(problem: Problem, left: frozenset[str]) -> frozenset[str]:
    """A question that shares no word with what went has its own few words for it."""
    absent = frozenset(filter(str.isalpha, stems(problem.asked) - left - _ASKING))
    return absent if len(absent) <= _MOST_WORDS else frozenset()


def _lacking(
    problem: Problem, gone: frozenset[str], kept: Sequence[frozenset[str]]
) -> frozenset[str]:
    """The question's words that what went had, and the best match of what is left has not."""
    matched = frozenset(w for w in stems(problem.asked) if with_synonyms(frozenset([w])) & gone)
    rival = max((with_synonyms(words) & matched for words in kept), key=len, default=frozenset())
    return matched - rival - _ASKING


def _is_distinctive(extent: Extent, problem: Problem) -> bool:
    return len(re.sub(r"\D", "", extent.of(problem.text)).strip("0")) > 2


def _repeats(extent: Extent, number: NumberMention | None, problem: Problem) -> list[Extent]:
    """The other places that give the same words, or the same amount rounded or in another scale."""
    same = re.finditer(
        rf"(?i)(?<![\w.,]){re.escape(extent.of(problem.text))}(?![.,]?\w)", problem.text
    )
    found = [Extent(*match.span()) for match in same]
    if number and number.kind == "amount" and (size := float(abs(number.value))):
        for other in problem.numbers:
            scales = (1, 1e3, 1e6, 1e-3, 1e-6) if _is_distinctive(extent, problem) else (1,)
            slack = 0.004 if problem.document.cell_at(other.start) else 0.03
            if any(abs(float(abs(other.value)) * scale / size - 1) < slack for scale in scales):
                found += [other] if other.kind == "amount" else []
    return [at for at in found if problem.passage.holds(at) and not at.overlaps(extent)]


def _follows(target: NumberMention, problem: Problem) -> bool:
    """Whether the numbers of its row, its column or the sentences around it still give it."""
    cell_at, value = problem.document.cell_at, float(abs(target.value))
    if value in _KNOWN and target.unit in ("day", "week", "month", "hour", "minute"):
        return True
    amounts = [n for n in problem.numbers if n.kind == "amount" and n != target and n.value]
    amounts = [n for n in amounts if problem.passage.holds(n)]
    if cell := cell_at(target.start):
        cells = [(n, c) for n in amounts if (c := cell_at(n.start)) and c.table == cell.table]
        lines = [
            [n for n, c in cells if c.row == cell.row],
            [n for n, c in cells if c.column == cell.column],
        ]
    else:
        lines = [[n for n in amounts if problem.sentence_of(n) != problem.sentence_of(target)]]
    for line in lines if target.kind == "amount" else ():
        near = sorted(line, key=lambda n: abs(n.start - target.start))[:_MOST_NEIGHBOURS]
        ways = [way for a, b in permutations(near, 2) for way in _results(a, b, target)]
        for side in (
            [n for n in line if n.start < target.start][::-1],
            [n for n in line if n.start > target.start],
        ):
            ways += list(accumulate(float(n.value) for n in side if n.unit == target.unit))[1:]
        if any(abs(abs(way) - value) <= 0.001 * value for way in ways):
            return True
    return False


def _results(first: NumberMention, second: NumberMention, like: NumberMention) -> Iterator[float]:
    """What two numbers give in the unit of a third."""
    a, b = float(abs(first.value)), float(abs(second.value))
    if first.unit == second.unit == like.unit:
        yield from (a + b, a - b)
    if like.unit == "%":
        yield from (100 * a / b, 100 * a / b - 100, 100 - a) if first.unit == second.unit else ()
    elif first.unit == like.unit and second.unit == "%":
        yield from (a * b / 100, 100 * a / b, a * (1 + b / 100), a / (1 + b / 100))
    elif first.unit == like.unit and not is_money(second.unit):
        yield from (a * b, a / b)
