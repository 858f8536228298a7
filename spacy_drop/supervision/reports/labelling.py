"""Makes an example of a question on a page with a table."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from ...datasets import Item, Page
from ...document.writing import STYLES
from ...examples import Grounding, Pick, TrainingExample, whole_problem
from ...mentions import Extent
from ...metrics.numbers import plain_number, rounded
from ...problems.problem import Problem
from ..search.agreement import agrees
from ..search.expressions import equivalents
from ..search.figures import Figure, figures_of, years_in
from ..search.formulas import read_formula
from ..search.numeric import groundings_for, repeated
from ..search.repeats import read_off
from ..search.spans import occurrences
from ..search.targets import Target
from . import series
from .derivations import derived, placed, read_program

_DECIMALS = {"tatqa": 2, "finqa": 5}
"""To which each data set rounds, though it drops the zeros at the end."""
_FIGURE = re.compile(r"[-−($£€\s]*(\d[\d,]*(?:\.\d+)?)[\s)%]*")
_WORDS = re.compile(r"\b(?!thousand|[mb]illion)[a-z]{3}")
"""Those that an answer would lose, were it given as a number."""
_MARGIN = 0.5


def report_example(item: Item) -> TrainingExample | None:
    """With the table in a random style, or in Markdown if only that leads to the answer."""
    rng = random.Random(item.passage_id + item.question)
    assert item.page
    page = _rearranged(item.page, rng)
    passages = dict.fromkeys((page.text(rng.choice(STYLES)), item.passage))
    return next(filter(None, (labelled(item, passage) for passage in passages)), None)


def labelled(item: Item, passage: str) -> TrainingExample | None:
    problem, answer = whole_problem(item.question, passage), item.answers[0]
    example = TrainingExample(item.question, passage, ())
    if item.tag == "count":
        groundings = _counts(item, problem)
    elif item.answer_type == "number":
        groundings = _computed(item, problem)
    elif item.metric == "finqa":
        groundings = _yes_or_no(item, problem)
    elif series.compares(problem) and (found := series.chosen(problem, answer)):
        groundings, example = [found[0]], replace(example, pointers=found[1])
    elif series.compares(problem) and all(map(years_in, answer)):
        return None  # as a span, it would teach guessing
    else:
        groundings, reading = _read(answer, problem)
        example = replace(example, reading=reading)
    return replace(example, groundings=tuple(groundings)) if groundings else None


def _rearranged(page: Page, rng: random.Random) -> Page:
    """Where the table's place is unknown, it goes after the words that introduce it, or last."""
    if page.before:
        return page
    leads = [n for n, text in enumerate(page.after, 1) if re.search(r":\s*$|follow|below", text)]
    at = rng.choice([0, len(page.after), *leads[:1] * 4])
    return Page(page.after[:at], page.rows, page.after[at:])


def _computed(item: Item, problem: Problem) -> list[Grounding]:
    if (number := plain_number(item.answers[0][0])) is None:
        return []
    value = rounded(number, _DECIMALS[item.metric])
    target = Target(value, item.scale == "percent")
    targets = [target]
    if item.metric == "finqa" and target.percent:
        targets.insert(0, replace(target, value=value.scaleb(2)))
    formula = (read_program if item.metric == "finqa" else read_formula)(item.derivation)
    for one in targets:
        if formula and (found := derived(formula, problem, one)):
            return found
    answers = (f"{one.value:f}{'%' * one.percent}" for one in targets)
    return next(filter(None, (groundings_for(problem, answer) for answer in answers)), [])


def _yes_or_no(item: Item, problem: Problem) -> list[Grounding]:
    formula = read_program(item.derivation)
    for _, expression in placed(formula, problem) if formula else ():
        if agrees(expression.grounding().replay(problem).value, item.answers[0]):
            return equivalents(repeated(expression, problem), problem)
    return []


def _counts(item: Item, problem: Problem) -> list[Grounding]:
    if not item.answers[0][0].isdigit():
        return []
    size = int(item.answers[0][0])
    if found := series.counted(problem, size):
        return [found[0]]
    if series.has_limit(problem):
        return []
    named = [_places(part, problem) for part in item.derivation.split("##") if part.strip()]
    for groups in [named] if named else series.namesakes(problem):
        if len(set(groups)) == size and all(groups):
            return [Grounding("count(things)", (Pick(tuple(groups)),))]
    return []


def _read(answer: Sequence[str], problem: Problem) -> tuple[list[Grounding], tuple[Extent, ...]]:
    figures = [_figures(part, problem) for part in answer]
    if len(answer) == 1:
        places = tuple(Extent(f.mention.start, f.mention.end) for f in figures[0])
        places = places or _places(answer[0], problem)
        if places and not figures[0] and _WORDS.search(answer[0]):
            return [Grounding("span", (Pick((places,)),))], places
        return (read_off(places, problem) if places else []), places
    # A list of numbers has no unit, so percentages are read as they are spelled.
    if all(figures) and "%" not in "".join(answer):
        taken = list[Figure]()
        for own in figures:
            taken.append(next((figure for figure in own if figure not in taken), own[0]))
        return [Grounding("numbers", (Pick.of(*dict.fromkeys(f.mention for f in taken)),))], ()
    groups = tuple(dict.fromkeys(_places(part, problem) for part in answer))
    return [Grounding("things", (Pick(groups),))] if all(groups) else [], ()


def _figures(part: str, problem: Problem) -> list[Figure]:
    """The figures that spell a bare number, where their labels fit best."""
    if not (match := _FIGURE.fullmatch(part)) or years_in(part):
        return []
    number = Decimal(match[1].replace(",", ""))
    found = [f for f in figures_of(problem) if problem.passage.holds(f.mention)]
    found = sorted((f for f in found if f.written == number), key=lambda f: -f.relevance)
    return [figure for figure in found if figure.relevance >= found[0].relevance - _MARGIN]


def _places(part: str, problem: Problem) -> tuple[Extent, ...]:
    return tuple(filter(problem.passage.holds, occurrences(part, problem)))
