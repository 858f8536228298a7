"""Turns a question with only its answer into a lesson."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal, localcontext

from ..mentions import Extent
from ..programs.grammar import parse
from ..programs.lessons import Grounding, Lesson, MentionPick, SpanPick
from ..programs.values import EXACT
from ..text.case import Case, read_case
from ..text.scan import scan
from . import cues, entities
from .affinity import affinity_of
from .numeric import numeric_groundings
from .plays import is_accident, play_lesson
from .spans import occurrences, overlap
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


def label(question: str, passage: str, answer: Sequence[str]) -> Lesson | None:
    """The lesson for this answer, or None if no program reaches it. No spans means: decline."""
    case = read_case(question, passage)
    if not answer:
        return Lesson(question, passage, (Grounding("unanswerable", ()),))
    if cues.FAR_RANK.search(case.asked):
        return None
    if exact := play_lesson(question, passage, answer):
        return exact
    pair = _in_case(case, entities.options(case.asked))
    answer = _as_one_option(answer, [option.of(case.text) for option in pair])
    reading = occurrences(answer[0], case) if len(answer) == 1 else ()
    number = _number(_bare(answer, case))
    with localcontext(EXACT):
        if len(answer) > 1:
            found, pair = list(several_groundings(case, answer)), ()
        elif any(overlap(answer[0], option.of(case.text)) for option in pair):
            reading = reading or (max(pair, key=lambda o: overlap(answer[0], o.of(case.text))),)
            found = list(option_groundings(case, answer[0], pair))
            found = found or [Grounding("span", (SpanPick((reading,)),))]
        elif number is not None and not _asks_for_a_date(case, reading):
            pair = _in_case(case, entities.compared(case.asked))
            found = [g for g in numeric_groundings(case, number, pair) if not is_accident(case, g)]
            reading = ()
        else:
            found, pair = list(span_groundings(case, reading)) if reading else [], ()
    groundings = _likeliest(found)
    if not groundings:
        return None
    if number is not None and not parse(groundings[0].program).compares:
        pair = ()
    reading = reading or _read_numbers(case, groundings)
    return Lesson(question, passage, groundings, _slots(case, groundings[0], pair), pair, reading)


def reading_lesson(question: str, passage: str, answer: str) -> Lesson | None:
    """The lesson for a plain reading question, whose answer needs no search."""
    case = read_case(question, passage)
    places = tuple(at for at in occurrences(answer, case) if case.passage.holds(at))
    if not places:
        return None
    groundings = [Grounding("span", (SpanPick((places,)),))]
    for leaf, mentions in (("number", case.numbers), ("date", case.dates)):
        groundings += [
            Grounding(leaf, (MentionPick((index,)),))
            for index, mention in enumerate(mentions)
            if Extent(mention.start, mention.end) in places
        ]
    return Lesson(question, passage, tuple(groundings), _slots(case, groundings[0], ()), (), places)


def _as_one_option(answer: Sequence[str], options: Sequence[str]) -> Sequence[str]:
    """A choice is one option, though some answer with its pieces: "the war" and "in 1426"."""
    if len(answer) < 2 or not options:
        return answer
    (low, _), (high, option) = sorted((overlap(" ".join(answer), o), o) for o in options)
    return (option,) if high - low >= _CLEAR_OPTION else answer


def _bare(answer: Sequence[str], case: Case) -> Sequence[str]:
    """Asked for a distance, "a 48-yard field goal" is the number 48."""
    yards = _YARDS.fullmatch(answer[0].strip())
    return (yards[1],) if yards and _DISTANCE.search(case.asked) else answer


def _number(answer: Sequence[str]) -> Decimal | None:
    """The value of an answer that is a number, with at most a unit beside it."""
    text = answer[0].strip()
    if _NUMBER.fullmatch(text):
        return Decimal(text.replace(",", ""))
    found = scan(text).numbers
    whole = len(found) == 1 and found[0].of(text) == text and found[0].kind == "amount"
    return found[0].value if whole and text[-1] in "0123456789%" else None


def _asks_for_a_date(case: Case, reading: tuple[Extent, ...]) -> bool:
    dated = any(date.holds(at) for date in case.dates for at in reading)
    return dated and not case.asked.lower().startswith("how many")


def _in_case(case: Case, pair: tuple[Extent, Extent] | None) -> tuple[Extent, ...]:
    return tuple(map(case.from_question, pair or ()))


def _likeliest(groundings: Iterable[Grounding]) -> tuple[Grounding, ...]:
    ranked = sorted(groundings, key=lambda g: -g.weight)[:MAX_GROUNDINGS]
    if not ranked or ranked[0].weight < MIN_BELIEF:
        return ()
    best = ranked[0].weight
    return tuple(replace(g, weight=g.weight - best) for g in ranked if g.weight >= best - MAX_GAP)


def _read_numbers(case: Case, groundings: tuple[Grounding, ...]) -> tuple[Extent, ...]:
    if groundings[0].program != "number":
        return ()
    picks = [g.picks[0] for g in groundings if g.program == "number"]
    mentions = [case.numbers[p.chosen[0]] for p in picks if isinstance(p, MentionPick)]
    return tuple(Extent(mention.start, mention.end) for mention in mentions)


def _slots(case: Case, best: Grounding, pair: tuple[Extent, ...]) -> tuple[Extent | None, ...]:
    program = parse(best.program)
    if pair and len(program.arguments) == 2:
        return pair
    words = affinity_of(case).content_words(case.question)
    if not words or (len(program.arguments) == 2 and program.operation != "relocate"):
        return ()
    return (Extent(words[0].start, words[-1].end),)
