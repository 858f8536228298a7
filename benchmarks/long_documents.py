"""Accuracy, time and memory on long documents.

`python benchmarks/long_documents.py kept QUESTIONS FILLER...` buries each passage of QUESTIONS
among the passages of the FILLER files. `python benchmarks/long_documents.py growth PROSE` times a
table, a list and the passages of the file PROSE, at lengths up to the limit.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import count, cycle
from pathlib import Path

import spacy
import typer

from spacy_drop.api import SHIPPED
from spacy_drop.datasets import read_items
from spacy_drop.document import read_document
from spacy_drop.evaluation.long_reports import QUESTIONS, reports, time_asking
from spacy_drop.evaluation.scoring import Scored, answer_all
from spacy_drop.evaluation.speed import afresh
from spacy_drop.problems.shortlist import Shortlister

LENGTHS = (10_000, 100_000, 1_000_000)
TOWNS = ("Leeds", "Porto", "Graz", "Turku", "Ghent", "Cork", "Brno")
app = typer.Typer()


@app.command()
def kept(
    questions: Path, filler: list[Path], length: int = 190_000, pages: int = 0, model: str = SHIPPED
) -> None:
    """How many right answers stay right, and how often the shortlist holds their evidence."""
    nlp = spacy.load(model)
    others = [item for path in filler for item in read_items(path)]
    made = reports(read_items(questions), others, length)[: pages or None]
    text_of = {report.page: report.text for report in made}
    items = [item for report in made for item in report.items]
    right = [scored for scored, _ in answer_all(nlp, items, 2) if scored.right]
    answers = [scored for scored in right if scored.item.answers]
    buried = [replace(scored.item, passage=text_of[scored.item.passage]) for scored in right]
    still = [scored.item for scored, _ in answer_all(nlp, buried, 2) if scored.right]
    held = sum(
        _held(text, [s for s in answers if s.item.passage == p]) for p, text in text_of.items()
    )
    answered = sum(bool(item.answers) for item in still)
    print(f"Right on the page alone: {len(right)} of {len(items)}")
    print(f"Answers that stay right: {answered} of {len(answers)}")
    print(f"Declines that stay right: {len(still) - answered} of {len(right) - len(answers)}")
    print(f"Shortlists with all the evidence of the right answer: {held} of {len(answers)}")


def _held(text: str, answers: Iterable[Scored]) -> int:
    shortlister, held = Shortlister(read_document(text)), 0
    document = shortlister.document
    for scored in answers:
        shown = [document.segments[at] for at in shortlister(scored.item.question).shown]
        places = [document.original(segment) for segment in shown]
        page = text.index(scored.item.passage)
        starts = [page + one.start for step in scored.reasoning.steps for one in step.evidence]
        starts = [start for start in starts if start < page + len(scored.item.passage)]
        held += all(any(at.start <= start < at.end for at in places) for start in starts)
    return held


@app.command()
def growth(prose: Path, model: str = SHIPPED) -> None:
    """Seconds for ten questions, and peak memory, each in a fresh process."""
    items = read_items(prose)
    paragraphs = (f"{one}\n" for one in cycle(dict.fromkeys(item.passage for item in items)))
    first = range(1, QUESTIONS + 1)
    kinds = {
        "table": (_table(), [f"What is the amount of order {1000 + 9 * n}?" for n in first]),
        "list": (_list(), [f"When was batch {9 * n} checked?" for n in first]),
        "prose": (paragraphs, [item.question for item in items[:QUESTIONS]]),
    }
    print(f"{'':<6}", *(f"{length:>20,}" for length in LENGTHS))
    for name, (lines, questions) in kinds.items():
        text = ""
        while len(text) < LENGTHS[-1]:
            text += f"{next(lines)}\n"
        texts = (text[: text.rindex("\n", 0, length)] for length in LENGTHS)
        costs = [afresh(time_asking, model, [(own, questions)]) for own in texts]
        print(f"{name:<6}", *(f"{c.seconds:>9.1f} s {c.megabytes:>5.0f} MB" for c in costs))


def _table() -> Iterator[str]:
    rng = random.Random(0)
    yield "| Order | Town | Units | Amount ($) |\n|---|---|---|---|"
    for number in count(1001):
        units, amount = rng.randint(1, 90), rng.randint(100, 99_999)
        yield f"| {number} | {rng.choice(TOWNS)} | {units} | {amount:,} |"


def _list() -> Iterator[str]:
    for number in count(1):
        yield f"- {date(1950, 1, 1) + timedelta(number):%d %B %Y}: batch {number} checked"


if __name__ == "__main__":
    app()
