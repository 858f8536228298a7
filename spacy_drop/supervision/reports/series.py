"""Questions that compare along a row or a column: which is largest, or how many pass a limit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from ...examples import Grounding, Pick
from ...mentions import Extent
from ...problems.problem import Problem
from ...programs.selection import THRESHOLDS
from ..search.figures import Figure, figures_of, years_in
from ..search.spans import overlap

_MOST = re.compile(
    r"\b(?:larger|largest|higher|highest|greater|greatest|most|more|bigge(?:r|st)|maximum)\b"
)
_LEAST = re.compile(r"\b(?:smaller|smallest|lower|lowest|least|less(?:er)?|fewe(?:r|st)|minimum)\b")
_LIMITS = {
    "at_least": re.compile(r"at least|no less than"),
    "at_most": re.compile(r"at most|no more than"),
    "below": re.compile(r"\b(?:less|lower|smaller|fewer|below|under)\b"),
    "above": re.compile(r"\b(?:more|greater|higher|larger|above|over|exceed\w*)\b"),
}
_COST = re.compile(r"expense|cost|loss|tax|liabilit|depreciation|amorti|charge|paid|used")
_LIMIT_REACH = 30
_ASKS_YEAR = re.compile(r"\b(?:which|what|many) (?:\w+ ){0,2}(?:years?|fy)\b")
_MARGIN, _SAME_NAME = 0.75, 0.8


@dataclass(frozen=True)
class Series:
    """Like figures, each with the label that tells it from the others."""

    figures: tuple[Figure, ...]
    names: tuple[Extent, ...]

    @property
    def relevance(self) -> float:
        return fmean(figure.relevance for figure in self.figures)

    @property
    def pick(self) -> Pick:
        return Pick.of(*(figure.mention for figure in self.figures))


Found = tuple[Grounding, tuple[Extent, ...]]
"""With the two options, if the question offers them."""


def compares(problem: Problem) -> bool:
    question = problem.asked.lower()
    chooses = re.search(r"\b(?:which|what years?|who)\b", question)
    return bool(chooses and (_limit(problem) or _MOST.search(question) or _LEAST.search(question)))


def chosen(problem: Problem, answer: Sequence[str]) -> Found | None:
    """The comparison that picks the rows or columns that the answer names."""
    ways = [
        (series.relevance, _choice(series, problem, answer))
        for series in _all_series(problem)
        if all(any(_spelling(part, name, problem) for name in series.names) for part in answer)
    ]
    return _credible(ways)


def counted(problem: Problem, answer: int) -> Found | None:
    if not (limit := _limit(problem)):
        return None
    test, figure = limit
    program, ways = f"count({test}(numbers, number))", list[tuple[float, Found | None]]()
    for series in _all_series(problem):
        grounding = Grounding(program, (series.pick, Pick.of(figure.mention)))
        right = len(_passing(series, test, figure)) == answer
        ways.append((series.relevance, (grounding, ()) if right else None))
    return _credible(ways)


def _credible(ways: Sequence[tuple[float, Found | None]]) -> Found | None:
    """So short an answer is often an accident, so only the best matches of the labels count."""
    ranked = sorted(ways, key=lambda way: -way[0])
    return next((way for score, way in ranked if way and score >= ranked[0][0] - _MARGIN), None)


def _choice(series: Series, problem: Problem, answer: Sequence[str]) -> Found | None:
    question, picks = problem.asked.lower(), [series.pick]
    least = bool(_LEAST.search(question))
    if _COST.search(question) and all(figure.mention.value <= 0 for figure in series.figures):
        least = not least  # the larger of two costs in brackets
    if limit := _limit(problem):
        inner, kept = f"{limit[0]}(numbers, number)", _passing(series, *limit)
        picks.append(Pick.of(limit[1].mention))
    else:
        rank = min if least else max
        inner = f"{rank.__name__}(numbers)"
        kept = [rank(range(len(series.names)), key=lambda at: series.figures[at].mention.value)]
    places = [
        next(filter(None, (_spelling(part, series.names[at], problem) for part in answer)), None)
        for at in kept
    ]
    if len(kept) != len(answer) or None in places:
        return None
    options = sorted(_offered(series, problem), key=lambda option: option[0].start)
    if not limit and len(options) == len(series.names) == 2 and " or " in question:
        program = f"{'smaller' if least else 'larger'}(number, number)"
        pair = tuple(Pick.of(series.figures[at].mention) for _, at in options)
        return Grounding(program, pair), tuple(place for place, _ in options)
    anchors = tuple(series.figures[at].mention for at in kept)
    holders = Pick(tuple((place,) for place in places if place), anchors=anchors)
    return Grounding(f"relocate({inner}, holder)", (*picks, holders)), ()


def _spelling(part: str, name: Extent, problem: Problem) -> Extent | None:
    """Where a label gives this part of the answer: as a whole, or as its year."""
    text = name.of(problem.text)
    if overlap(part, text) >= _SAME_NAME or years_in(part)[-1:] == years_in(text)[-1:] != []:
        at = text.lower().find(part.lower())
        return Extent(name.start + at, name.start + at + len(part)) if at >= 0 else name
    return None


def _limit(problem: Problem) -> tuple[str, Figure] | None:
    for figure in figures_of(problem):
        start = max(figure.mention.start - _LIMIT_REACH, problem.question.start)
        before = problem.text[start : figure.mention.start].lower()
        if test := next((test for test, cue in _LIMITS.items() if cue.search(before)), None):
            return test, figure
    return None


def _passing(series: Series, test: str, limit: Figure) -> list[int]:
    """Where no scale was found for the table, the limit's is taken to be meant."""
    bare = all(abs(figure.mention.value) == figure.written for figure in series.figures)
    bound = limit.written.copy_sign(limit.mention.value) if bare else limit.mention.value
    return [at for at, f in enumerate(series.figures) if THRESHOLDS[test](f.mention.value, bound)]


def _offered(series: Series, problem: Problem) -> Iterator[tuple[Extent, int]]:
    for at, name in enumerate(series.names):
        text = name.of(problem.text)
        for spelling in (text, *map(str, years_in(text))):
            found = problem.asked.lower().find(spelling.lower())
            if found >= 0:
                yield problem.from_question(Extent(found, found + len(spelling))), at
                break


def _all_series(problem: Problem) -> Iterator[Series]:
    lines = defaultdict[object, list[tuple[Figure, Extent]]](list)
    for figure in figures_of(problem):
        if not (cell := figure.cell) or cell.header or re.search("[a-z]{4}", cell.of(problem.text)):
            continue
        percent = figure.mention.unit == "%"
        for down, labels in enumerate((cell.column_labels, cell.row_labels)):
            texts = [label.of(problem.text) for label in labels]
            line = (cell.table, down, cell.column if down else cell.row, percent)
            for level, label in enumerate(labels):
                if not re.match(r"(?i)total|.*change", texts[level]):
                    lines[*line, *texts[:level], None, *texts[level + 1 :]].append((figure, label))
                    # Other levels may differ too, as "September 27" does above "2019".
                    if len(labels) > 1:
                        lines[*line, level - len(labels)].append((figure, label))
    for members in lines.values():
        dated = [one for one in members if years_in(one[1].of(problem.text))]
        kept = dated if _ASKS_YEAR.search(problem.asked.lower()) else members
        if len({name for _, name in kept}) == len(kept) > 1:
            series = Series(*map(tuple, zip(*kept, strict=True)))
            yield _narrowed(series, problem)


def _narrowed(series: Series, problem: Problem) -> Series:
    """To those that the question names, if it names several and not as the ends of a range."""
    named = [at for _, at in _offered(series, problem)]
    if len(named) < 2 or re.search(r"\d\d(?: to | ?[-–] ?)(?:FY)?\d\d", problem.asked):
        return series
    return Series(
        tuple(series.figures[at] for at in named), tuple(series.names[at] for at in named)
    )


def has_limit(problem: Problem) -> bool:
    return _limit(problem) is not None


def namesakes(problem: Problem) -> Iterator[list[tuple[Extent, ...]]]:
    """The labels of the series that fit the question best, as things to count."""
    ranked = sorted(_all_series(problem), key=lambda series: -series.relevance)
    for series in ranked:
        if series.relevance >= ranked[0].relevance - _MARGIN:
            yield [(name,) for name in series.names]
