"""Accuracy, time and memory on long documents: `python benchmarks/long_documents.py FILLER`.

Short everyday cases are hidden, each as one paragraph, among the passages of the data file FILLER.
"""

import random
import time
from dataclasses import replace
from pathlib import Path

import spacy
import typer

import spacy_drop
from spacy_drop.datasets import Item, read_items
from spacy_drop.evaluation.scoring import answer_all
from spacy_drop.evaluation.speed import peak_megabytes

CASES = Path(__file__).parent.parent / "assets" / "everyday_tune.jsonl"


def buried(item: Item, filler: list[str], length: int) -> Item:
    rng, paragraphs, size = random.Random(item.id), [], len(item.passage)
    while (size := size + len(paragraph := rng.choice(filler)) + 2) <= length:
        paragraphs.append(paragraph)
    paragraphs.insert(rng.randint(0, len(paragraphs)), item.passage)
    return replace(item, passage="\n\n".join(paragraphs))


def main(filler: Path, cases: int = 60, seed: int = 0) -> None:
    nlp = spacy.load("en_drop_reasoner")
    paragraphs = sorted({item.passage for item in read_items(filler)})
    sample = random.Random(seed).sample(read_items(CASES), cases)
    right = [scored.item for scored, _ in answer_all(nlp, sample) if scored.strict]
    print(f"Right when short: {len(right)} of {len(sample)}")

    def timed(name: str, passage: str, question: str) -> None:
        started = time.perf_counter()
        (doc,) = spacy_drop.ask(nlp, passage, [question])
        megabytes = peak_megabytes()
        seconds = time.perf_counter() - started
        print(f"{name}: {seconds:.1f} s, peak so far {megabytes:.0f} MB, answer {doc._.answer}")

    fees = " ".join(f"Stall {n} paid ${1000 + 7 * n}." for n in range(1, 401))
    timed("One sentence", right[0].passage, right[0].question)
    timed("20,000 characters", buried(right[0], paragraphs, 20_000).passage, right[0].question)
    timed("800 numbers", fees, "How much did stall 250 pay?")
    timed("200,000 characters", buried(right[0], paragraphs, 200_000).passage, right[0].question)

    hidden = [buried(item, paragraphs, 20_000) for item in right]
    wrong = [scored for scored, _ in answer_all(nlp, hidden, processes=2) if not scored.strict]
    print(f"Still right in 20,000 characters: {len(right) - len(wrong)} of {len(right)}")
    for scored in wrong:
        print(f"  {scored.item.id}: {scored.reasoning.parts or scored.reasoning.declined}")


if __name__ == "__main__":
    typer.run(main)
