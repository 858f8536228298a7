"""How many right answers stay right in wrapped text: `python benchmarks/wrapping.py QUESTIONS`."""

import textwrap
from dataclasses import replace
from pathlib import Path

import spacy
import typer

from spacy_drop.api import SHIPPED
from spacy_drop.datasets import read_items, sample
from spacy_drop.evaluation.scoring import answer_all

WIDTHS = (41, 53, 67)


def wrapped(passage: str, width: int) -> str:
    """Each line is wrapped, those of tables too."""
    return "\n".join(textwrap.fill(line, width) for line in passage.split("\n"))


def main(questions: Path, limit: int = 0, processes: int = 2) -> None:
    nlp, items = spacy.load(SHIPPED), sample(read_items(questions), limit)
    right = [one.item for one, _ in answer_all(nlp, items, processes) if one.right]
    for width in WIDTHS:
        again = [replace(item, passage=wrapped(item.passage, width)) for item in right]
        kept = sum(one.right for one, _ in answer_all(nlp, again, processes))
        print(f"{width} columns: {kept} of {len(right)}")


if __name__ == "__main__":
    typer.run(main)
