"""Gives the operands new values."""

import random
import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from ...examples import TrainingExample
from ...mentions import Extent, NumberMention
from ...problems.problem import Problem
from ...programs.trees import parse
from ...programs.values import Quantity
from .. import cues
from ..search.spans import occurrences
from .certainty import is_choice, result_of, sure_grounding
from .splicing import Change, spliced

_JITTER = 0.4
"""How far a new number may stray from the old, as a part of it."""
_ARITHMETIC = re.compile(
    r"numbers?|sum|mean|difference|subtract|add|complement|ratio|product|share|\w*percent\w*|"
    r"larger|smaller|exceeds|falls_below"
)
_DIGITS = re.compile(r"\d(?:[\d,.]*\d)?")


def renumbered(example: TrainingExample, rng: random.Random) -> TrainingExample | None:
    """The operands get new values in the passage, so that a comparison may turn round."""
    problem, best = example.problem, sure_grounding(example)
    if not best or not all(map(_ARITHMETIC.fullmatch, re.findall(r"\w+", best.program))):
        return None
    choice = is_choice(parse(best.program))
    numbers = [number for picked in _numbers(example) for number in picked]
    numbers = [number for number in dict.fromkeys(numbers) if problem.passage.holds(number)]
    if _chosen_by_size(example, problem, numbers, choice):
        return None
    places = [at for number in numbers if (at := _free_digits(number, problem))]
    changes: list[Change] = [(at, _jittered(at.of(problem.text), rng)) for at in places]
    if best.program.endswith("(number, number)") and choice and rng.random() < 0.5:
        changes = _exchanged(places, numbers, problem) or changes
    new = spliced(replace(example, groundings=(best,)), changes)
    if not new or new.problem.text == problem.text or not (after := result_of(new)):
        return None
    if choice:
        return replace(new, reading=occurrences(after.parts[0], new.problem))
    too_much = isinstance(after, Quantity) and after.unit == "%" and after.value > 100
    # "How many more" would be a false premise if the operands changed their order.
    return None if too_much or _order(new) != _order(example) else new


def _chosen_by_size(
    example: TrainingExample, problem: Problem, numbers: list[NumberMention], choice: bool
) -> bool:
    """Whether the question finds its operands by their values, as "the longest kick" does."""
    words = " ".join(p.of(problem.text) for p in example.pointers) if choice else problem.asked
    # Among percentages, "from 18 to 24" names a group and sets no limit.
    limited = cues.threshold(problem) and (
        "%" in problem.asked or any(n.unit != "%" for n in numbers)
    )
    return bool(
        cues.ranks(words) or limited or re.search(r"\b(long|short)(er|est)\b", problem.asked)
    )


def _free_digits(number: NumberMention, problem: Problem) -> Extent | None:
    """The digits of a number that nothing else in the text repeats or depends on."""
    digits = _DIGITS.search(problem.text, number.start, number.end)
    if not digits or number.kind != "amount" or abs(number.value) == 1:
        return None
    repeated = sum(other.value == number.value for other in problem.numbers) > 1
    # A score, a range, or a count with its percentage beside it.
    paired = re.search(r"\d(%| \w+)?(-|–| \(| or \(?)$", problem.text[: number.start][-24:])
    paired = paired or re.match(r"(-|–|( \w+)? \(| or \(?)\d", problem.text[number.end :][:24])
    return None if repeated or paired else Extent(*digits.span())


def _jittered(digits: str, rng: random.Random) -> str:
    """A nearby number with as many digits, the same punctuation and as many closing zeros."""
    figures = re.sub(r"\D", "", digits).rstrip("0")
    if not figures:
        return digits
    value, least = int(figures), 2 if len(figures) == 1 else 10 ** (len(str(int(figures))) - 1)
    reach = max(round(value * _JITTER), 1)
    most = 10 ** len(str(value)) - 1
    low, high = max(value - reach, min(least, value)), min(value + reach, most)
    new = iter(str(rng.randint(low, high)).zfill(len(figures)))
    return re.sub(r"\d", lambda _: next(new, "0"), digits)


def _exchanged(
    places: list[Extent], numbers: list[NumberMention], problem: Problem
) -> list[Change]:
    forms = {_DIGITS.sub("", number.of(problem.text)) for number in numbers}
    if len(places) != 2 or len(forms) > 1:
        return []
    return [(places[0], places[1].of(problem.text)), (places[1], places[0].of(problem.text))]


def _numbers(example: TrainingExample) -> list[list[NumberMention]]:
    """Those of each leaf of the best grounding."""
    numbers = example.problem.numbers
    return [
        [number for number in numbers if any(map(number.overlaps, pick.chosen))]
        for pick in example.groundings[0].picks
    ]


def _order(example: TrainingExample) -> list[bool]:
    """Whether each leaf's numbers add up to more than the next leaf's."""
    sizes = [sum((number.value for number in picked), Decimal(0)) for picked in _numbers(example)]
    return [a > b for a, b in pairwise(sizes)] + [len(set(sizes)) == len(sizes)]
