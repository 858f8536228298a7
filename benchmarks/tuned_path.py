"""What the int8 path costs in F1, against plain float32: `python benchmarks/tuned_path.py DATA`."""

import random
from pathlib import Path
from statistics import fmean, stdev

import spacy
import typer

from spacy_drop.datasets import Item, read_items
from spacy_drop.evaluation.scoring import Scored, answer_all


def answers(items: list[Item], fast: bool, processes: int) -> list[Scored]:
    nlp = spacy.load("en_drop_reasoner", config={"components.drop_encoder.model.fast": fast})
    return [scored for scored, _ in answer_all(nlp, items, processes)]


def main(data: Path, limit: int = 0, processes: int = 2) -> None:
    items = read_items(data)
    if 0 < limit < len(items):
        items = [items[i] for i in sorted(random.Random(0).sample(range(len(items)), limit))]
    tuned, plain = answers(items, True, processes), answers(items, False, processes)
    for name, scored in (("int8", tuned), ("float32", plain)):
        print(f"{name}: {100 * fmean(s.f1 for s in scored):.2f} F1 on {len(scored):,} questions")
    pairs = list(zip(plain, tuned, strict=True))
    lost = [100 * (a.f1 - b.f1) for a, b in pairs]
    print(f"Lost: {fmean(lost):.2f}, with a standard error of {stdev(lost) / len(lost) ** 0.5:.2f}")
    print(f"Same answer: {fmean(a.reasoning.parts == b.reasoning.parts for a, b in pairs):.1%}")


if __name__ == "__main__":
    typer.run(main)
