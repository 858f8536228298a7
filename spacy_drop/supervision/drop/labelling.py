"""Turns a question with only its answer into an example."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal, localcontext

from ...examples import Grounding, Pick, TrainingExample, whole_problem
from ...mentions import Extent
from ...problems.problem import Problem
from ...programs.trees import parse
from ...programs.values import EXACT
from ...text.scan import scan
from .. import cues, pointers
from ..search.spans import occurrences, overlap
from .affinity import affinity_of
from .numeric import numeric_groundings
from .textual import option_groundings, several_groundings, span_groundings

MAX_GROUNDINGS = 16
MAX_GAP = 3.5
"""Groundings that the rules believe this much less (in log odds) than the best are dropped."""
MIN_BELIEF = -2.5
"""Below this, even the best grounding is taken for an accident."""
_CLEAR_OPTION = 0.25
"""How much more of its wording an answer must share with one option than with the other."""
_NUMBER = re.compile(r"-?(\d[\d,]*)?\.?\d+")
_YARDS = re.compile(r"(?:an? )?(\d+)[ -]*yard\D*")
_DISTANCE = re.compile(r"many yards|how (long|far)|^what .*(longest|shortest|distance)", re.I)


def label(
    question: str, passage: str, answer: Sequence[str], shortlisted: Problem | None = None
) -> TrainingExample | None:
    """The example for this answer, or None if no program reaches it. No spans means: decline.

    With `shortlisted`, only what that shows of the passage is searched.
    """
    problem = shortlisted or whole_problem(question, passage)
    if not answer:
        return TrainingExample(question, passage, (Grounding("unanswerable", ()),))
    if cues.FAR_RANK.search(problem.asked):
        return None
    pair = _in_problem(problem, pointers.options(problem.asked))
    answer = _as_one_option(answer, [option.of(problem.text) for option in pair])
    reading = occurrences(answer[0], problem) if len(answer) == 1 else ()
    number = _number(_bare(answer, problem))
    with localcontext(EXACT):
        if len(answer) > 1:
            found, pair = list(several_groundings(problem, answer)), ()
        elif any(overlap(answer[0], option.of(problem.text)) for option in pair):
            reading = reading or (max(pair, key=lambda o: overlap(answer[0], o.of(problem.text))),)
            found = list(option_groundings(problem, answer[0], pair))
            found = found or [Grounding("span", (Pick((reading,)),))]
        elif number is not None and not _asks_for_a_date(problem, reading):
            pair = _in_problem(problem, pointers.compared(problem.asked))
            found = list(numeric_groundings(problem, number, pair))
            reading = ()
        else:
            found, pair = list(span_groundings(problem, reading)) if reading else [], ()
    groundings = _likeliest(found)
    if not groundings:
        return None
    if number is not None and not parse(groundings[0].program).compares:
        pair = ()
    reading = reading or _read_numbers(groundings)
    return TrainingExample(
        question, passage, groundings, _slots(problem, groundings[0], pair), pair, reading
    )


def reading_example(question: str, passage: str, answer: str) -> TrainingExample | None:
    """The example for a plain reading question, whose answer needs no search."""
    problem = whole_problem(question, passage)
    places = tuple(at for at in occurrences(answer, problem) if problem.passage.holds(at))
    if not places:
        return None
    groundings = [Grounding("span", (Pick((places,)),))]
    for leaf, mentions in (("number", problem.numbers), ("date", problem.dates)):
        groundings += [
            Grounding(leaf, (Pick.of(mention),))
            for mention in mentions
            if Extent(mention.start, mention.end) in places
        ]
    return TrainingExample(
        question, passage, tuple(groundings), _slots(problem, groundings[0], ()), (), places
    )


def _as_one_option(answer: Sequence[str], options: Sequence[str]) -> Sequence[str]:
    """A choice is one option, though some answer with its pieces: "the war" and "in 1426"."""
    if len(answer) < 2 or not options:
        return answer
    (low, _), (high, option) = sorted((overlap(" ".join(answer), o), o) for o in options)
    return (option,) if high - low >= _CLEAR_OPTION else answer


def _bare(answer: Sequence[str], problem: Problem) -> Sequence[str]:
    """Asked for a distance, "a 48-yard field goal" is the number 48."""
    yards = _YARDS.fullmatch(answer[0].strip())
    return (yards[1],) if yards and _DISTANCE.search(problem.asked) else answer


def _number(answer: Sequence[str]) -> Decimal | None:
    """The value of an answer that is a number, with at most a unit beside it."""
    text = answer[0].strip()
    if _NUMBER.fullmatch(text):
        return Decimal(text.replace(",", ""))
    found = scan(text).numbers
    whole = len(found) == 1 and found[0].of(text) == text and found[0].kind == "amount"
    return found[0].value if whole and text[-1] in "0123456789%" else None


def _asks_for_a_date(problem: Problem, reading: tuple[Extent, ...]) -> bool:
    dated = any(date.holds(at) for date in problem.dates for at in reading)
    return dated and not problem.asked.lower().startswith("how many")


def _in_problem(problem: Problem, pair: tuple[Extent, Extent] | None) -> tuple[Extent, ...]:
    return tuple(map(problem.from_question, pair or ()))


def _likeliest(groundings: Iterable[Grounding]) -> tuple[Grounding, ...]:
    ranked = sorted(groundings, key=lambda g: -g.weight)[:MAX_GROUNDINGS]
    if not ranked or ranked[0].weight < MIN_BELIEF:
        return ()
    best = ranked[0].weight
    return tuple(replace(g, weight=g.weight - best) for g in ranked if g.weight >= best - MAX_GAP)


def _read_numbers(groundings: tuple[Grounding, ...]) -> tuple[Extent, ...]:
    if groundings[0].program != "number":
        return ()
    mentions = [g.picks[0].chosen[0] for g in groundings if g.program == "number"]
    return tuple(Extent(mention.start, mention.end) for mention in mentions)


def _slots(
    problem: Problem, best: Grounding, pair: tuple[Extent, ...]
) -> tuple[Extent | None, ...]:
    program = parse(best.program)
    if pair and len(program.arguments) == 2:
        return pair
    words = affinity_of(problem).content_words(problem.question)
    if not words or (len(program.arguments) == 2 and program.operation != "relocate"):
        return ()
    return (Extent(words[0].start, words[-1].end),)
