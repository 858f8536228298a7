"""Choose a scenario and some of its questions, and write them out as a block."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from string import ascii_lowercase

from . import accounts, breakdowns, changes, football, lists, measures, rates, tables, timelines
from .draft import Draft, capitalised
from .questions import Question, unanswerable

Scenario = Callable[[Draft], Iterator[Question]]
"""Writes the draft's passage, then yields the questions that could be asked of it."""

SCENARIOS: dict[Scenario, float] = {
    tables.activity: 15,
    measures.attributes: 7,
    measures.mixed_units: 1.5,
    accounts.budget: 4,
    accounts.balance: 4,
    accounts.net_result: 2,
    changes.before_and_after: 6,
    changes.stated_change: 2,
    rates.prices: 3.5,
    rates.part_of_whole: 4,
    breakdowns.breakdown: 11,
    breakdowns.households: 2,
    timelines.history: 10,
    timelines.life: 3,
    timelines.period: 2.5,
    timelines.series: 3,
    lists.enumerations: 6,
    lists.repeated_events: 4,
    football.report: 16,
}
WORDS = range(20, 81)
DECLINE_RATE = 0.19  # of passages; with the next, about 7% of questions
UNRELATED_RATE = 0.04

_TOKEN = re.compile(r"(\{\S+ |\})")
_REF = re.compile(r"#\d+")
_NAMES = [first + second for first in ["", *ascii_lowercase] for second in ascii_lowercase]


def generate(seed: int, passages: int) -> Iterator[str]:
    """Yield blocks in the written format, each one passage and one to three questions."""
    for index in range(passages):
        picker = Draft(f"{seed}/{index}")
        (scenario,) = picker.choices(list(SCENARIOS), list(SCENARIOS.values()))
        d, candidates = _compose(scenario, f"{seed}/{index}")
        questions = _select(d, candidates)
        if d.chance(UNRELATED_RATE):
            questions = [*questions[:2], *_unrelated(d)]
        yield _render(d.passage, d.shuffled(questions))


def _compose(scenario: Scenario, seed: str) -> tuple[Draft, list[Question]]:
    attempts = count()
    while True:
        d = Draft(f"{seed}/{next(attempts)}")
        questions = list(scenario(d))
        if len(_TOKEN.sub("", d.passage).split()) in WORDS:
            return d, questions


def _select(d: Draft, candidates: Sequence[Question]) -> list[Question]:
    # Sorting by exponential waiting times samples by weight, without replacement.
    ranked = sorted(candidates, key=lambda question: d.expovariate(question.weight))
    answerable = list({q.program: q for q in reversed(ranked) if not q.declined}.values())
    answerable.sort(key=ranked.index)
    declined = [q for q in ranked if q.declined]
    size = d.choice((2, 3, 3, 3))
    if not (declined and d.chance(DECLINE_RATE)):
        return answerable[:size]
    answerable.sort(key=lambda question: _shape(question) != _shape(declined[0]))  # its twin first
    return [declined[0], *answerable[: size - 1]]


def _shape(question: Question) -> str:
    return re.sub(r"#\d+|[? ]", "", question.program)


def _unrelated(d: Draft) -> list[Question]:
    """A question from another passage, about something that this one does not name."""
    _, questions = _compose(d.choice(list(SCENARIOS)), str(d.random()))
    for question in d.shuffled(questions):
        text = _TOKEN.sub("", question.text)
        names = re.findall(r"(?<= )[A-Z][a-z]+", text)
        if names and not any(name in d.passage for name in names):
            return [unanswerable(text)]
    return []


def _render(passage: str, questions: Sequence[Question]) -> str:
    used = {ref for question in questions for ref in _REF.findall(question.program)}
    everything = " ".join([passage, *(question.text for question in questions)])
    refs = [ref for ref in dict.fromkeys(_REF.findall(everything)) if ref in used]
    names = dict(zip(refs, _NAMES, strict=False))
    texts: dict[str, str] = {}
    lines = [f"P {_name_marks(passage, names, texts)}"]
    for question in questions:
        text = _name_marks(capitalised(question.text) + "?", names, texts)
        program = _REF.sub(lambda found: names[found[0]], question.program)
        answer = _REF.sub(lambda found: texts[found[0]], question.written_answer)
        lines.append(f"Q {text} | {program} | {answer}")
    return "\n".join(lines) + "\n"


def _name_marks(text: str, names: dict[str, str], texts: dict[str, str]) -> str:
    """Give used marks their names, drop the others, and note in `texts` what each covers."""
    pieces: list[str] = []
    opened: list[tuple[str, int]] = []
    for piece in _TOKEN.split(text):
        if piece.startswith("{"):
            opened.append((piece[1:-1], len(pieces)))
        elif piece == "}":
            ref, start = opened.pop()
            inner = "".join(pieces[start:])
            texts[ref] = _TOKEN.sub("", inner)
            name = ref if ref.isupper() else names.get(ref)
            pieces[start:] = [f"{{{name} {inner}}}" if name else inner]
        else:
            pieces.append(piece)
    return "".join(pieces)
