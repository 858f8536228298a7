"""Near misses whose question names a period or a label that the passage lacks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from ...examples import TrainingExample
from ...mentions import Extent
from ...problems.problem import Problem
from ..tabular.naming import MONTHS, stems, with_synonyms
from .editing import edited, replacing

Labels = Mapping[str, Sequence[str]]
"""The texts of many tables' cells, by `kind_of`."""
YEAR = r"(?:19|20)\d\d"
_PERIODS = {
    "year": rf"(?<![\d/$£€–-]){YEAR}(?![\d/–-]|,\d)\b|(?<=\bfy)\d\d\b",
    "quarter": r"\bq[1-4]\b",
    "month": rf"\b(?:{MONTHS.replace(' May ', ' ').replace(' ', '|')})\b",
}
_OPEN_ENDED = re.compile(r"(?i)\b(?:since|until|after|before|each|every|thereafter|onwards?)\b")
_COMMON = stems("""
    total net other number average amount cost expense income value rate per year date time season
    name title type category location place city position rank note result status description
""")
"""Words that a table often has under another name."""


def operands(example: TrainingExample) -> list[Extent]:
    """What its program picks in the passage, but for the holders."""
    picks = (pick for pick in example.groundings[0].picks if not pick.anchors)
    return [at for pick in picks for at in pick.chosen if example.problem.passage.holds(at)]


def context(extent: Extent, problem: Problem) -> str:
    """A cell's row and headers, or else the sentence."""
    cell = problem.document.cell_at(extent.start)
    labels = (*cell.row_labels, *cell.column_labels) if cell else ()
    return " | ".join(
        at.of(problem.text) for at in (problem.sentences[problem.sentence_of(extent)], *labels)
    )


def period_swapped(example: TrainingExample, rng: Random) -> TrainingExample | None:
    problem = example.problem
    named = [
        (k, m[0]) for k, form in _PERIODS.items() for m in re.finditer(f"(?i){form}", problem.asked)
    ]
    picked = [at for at in example.groundings[0].evidence() if problem.question.holds(at)]
    if (
        not named
        or "count(things)" in example.groundings[0].program
        or _OPEN_ENDED.search(problem.asked)
    ):
        return None
    kind, old = rng.choice(named)
    contexts = {at: context(at, problem).lower() for at in operands(example)}
    lost = [at for at, text in contexts.items() if old.lower()[: 3 + (kind == "year")] in text]
    prose = [contexts[at] for at in lost if not problem.document.cell_at(at.start)]
    others = [words.lower() for own, words in named if own == kind and words != old]
    if (
        not lost
        or any(old in at.of(problem.text) for at in picked)
        or any(map(_OPEN_ENDED.search, prose))
    ):
        return None
    if any(words in contexts[at] for at in lost for words in others):
        return None  # which of the two periods the operand belongs to is unknown
    if not others:  # the other operand of "the change in 2019" goes too
        lost += [at for at, text in contexts.items() if re.search(f"(?i){_PERIODS[kind]}", text)]
    choices = list(_absent(kind, old, problem))
    return swapped(example, old, rng.choice(choices), lost) if choices else None


def _absent(kind: str, old: str, problem: Problem) -> Iterator[str]:
    passage = problem.document.text.lower()
    # "Last year" and "the next month" give the periods beside those named.
    reach = bool(
        re.search(
            r"\b(?:last|prior|previous|next|earlier|ago|yoy|on.year|opening|beginning)\b", passage
        )
    )
    if kind == "year":
        years = {int(y) % 100 for y in re.findall(rf"{YEAR}|(?<=fy|\d[/–-]|.')\d\d\b", passage)}
        for first, last in re.findall(rf"({YEAR}) ?(?:to|through|[-–]) ?({YEAR})", passage):
            years.update(year % 100 for year in range(int(first), int(last)))
        near = [int(old) + gap for gap in (-4, -3, -2, -2, -1, -1, 1, 1, 2)]
        yield from (
            f"{year:02}" for year in near if all(abs(year % 100 - own) > reach for own in years)
        )
    elif kind == "quarter":
        if not (reach or re.search(r"quarter|\dq\b|\dq\d|\bh[12]\b|months|full.year", passage)):
            yield from (f"Q{n}" for n in range(1, 5) if f"q{n}" not in passage)
    else:
        given = {date.month for date in problem.dates}
        given |= {n for n, name in enumerate(MONTHS.lower().split(), 1) if name[:3] in passage}
        known = [month for month in given if month]
        ranged = re.search(rf"(?:{_PERIODS['month']}).{{0,6}}(?:to|through|[-–]) ", passage, re.I)
        for n, name in enumerate(MONTHS.split(), 1):
            if not ranged and 0 < min((abs(n - own) for own in known), default=0) - reach < 4:
                yield name


def kind_of(extent: Extent, problem: Problem) -> str:
    """Labels of a kind can stand in for each other: those under one header, or beside one."""
    cell = problem.document.cell_at(extent.start)
    assert cell
    row = problem.document.segments[problem.document.segment_at(cell.start)].cells
    if cell.header:
        return (
            f"beside {row[0].of(problem.text).lower()}" if cell.column and not row[0].column else ""
        )
    header = " ".join(label.of(problem.text).lower() for label in cell.column_labels)
    dated = any(re.search(YEAR, label.of(problem.text)) for label in row[-1].column_labels)
    return header if re.fullmatch("[a-z ]+", header) else "line item" * (dated and not cell.column)


def labels_of(problem: Problem) -> Iterator[tuple[Extent, str]]:
    """The cells that are a few words, each with its kind."""
    for segment in problem.document.segments:
        for cell in segment.cells if len(segment.cells) > 1 else ():
            text = cell.of(problem.text)
            if re.fullmatch(r"[^\W\d][^\d(),:/]{3,34}", text) and not cell.total:
                is_month = re.search(f"(?i){_PERIODS['month']}", text)
                if not is_month and (kind := kind_of(cell, problem)):
                    yield cell, kind


def named_label(
    example: TrainingExample, labels: Labels, rng: Random
) -> tuple[str, str, list[Extent]] | None:
    """A label of some operands that the question spells out, and a like one that is absent."""
    problem, found = example.problem, []
    cells = {at: problem.document.cell_at(at.start) for at in operands(example)}
    for label, kind in labels_of(problem):
        old = label.of(problem.text)
        if kind in labels and old.lower() in problem.asked.lower():
            own = [
                at
                for at, cell in cells.items()
                if cell and old in context(at, problem).split(" | ")
            ]
            found += [(old, kind, own)] if own else []
    if not found:
        return None
    old, kind, own = rng.choice(
        [way for way in found if not any(way[0] in o[0] != way[0] for o in found)]
    )
    present = with_synonyms(stems(problem.text))
    for new in rng.choices(labels[kind], k=8):
        if (words := stems(new) - _COMMON) and not with_synonyms(words) & present:
            return old, new, own
    return None


def label_swapped(example: TrainingExample, labels: Labels, rng: Random) -> TrainingExample | None:
    found = named_label(example, labels, rng)
    # With no row for the label, "how many" has an answer.
    return (
        swapped(example, *found) if found and "count" not in example.groundings[0].program else None
    )


def swapped(
    example: TrainingExample, old: str, new: str, lost: Sequence[Extent]
) -> TrainingExample | None:
    prefix = "FY" if old.isdigit() and f"fy{old}" in example.question.lower() else ""
    edits = replacing(example, f"{prefix}{old}", f"{prefix}{new}", passage=False)
    if not edits:
        return None
    miss = edited(example, edits, lost=lost)
    uses = re.finditer(re.escape(edits[0].new), miss.problem.asked)
    return replace(
        miss, unmatched=tuple(miss.problem.from_question(Extent(*m.span())) for m in uses)
    )
