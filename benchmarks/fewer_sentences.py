"""What reading less of a passage costs in F1: `python benchmarks/fewer_sentences.py DATA`.

The sentences are chosen by the relevance head after a whole pass. That is a generous stand-in for
pruning, which must choose from the lower layers to save any time.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import spacy
import torch
import typer

from spacy_drop.datasets import Item, read_items
from spacy_drop.evaluation.scoring import answer_all
from spacy_drop.text.case import read_case

SHARES = (1.0, 0.6, 0.3)


@torch.no_grad()
def rated_sentences(encoder: Any, item: Item) -> list[tuple[float, str]]:
    case = read_case(item.question, item.passage)
    (encoded,) = encoder.predict([case])
    logits = encoder.network.trained.relevance(encoded.hidden, encoded.layout).tolist()
    return [(logit, at.of(case.text)) for logit, at in zip(logits, case.sentences, strict=False)]


def pruned(rated: Sequence[tuple[float, str]], share: float) -> str:
    """The likeliest sentences, in their order, until they hold `share` of the characters."""
    room, kept = share * sum(len(text) for _, text in rated), []
    for index in sorted(range(len(rated)), key=lambda i: -rated[i][0]):
        if room > 0:
            kept.append(index)
            room -= len(rated[index][1])
    return " ".join(rated[index][1] for index in sorted(kept))


def main(data: Path, limit: int = 600, processes: int = 2) -> None:
    nlp, items = spacy.load("en_drop_reasoner"), read_items(data)
    items = random.Random(0).sample(items, min(limit, len(items)))
    rated = [rated_sentences(nlp.get_pipe("drop_encoder").model, item) for item in items]
    for share in SHARES:
        cut = [
            replace(item, passage=pruned(own, share)) if share < 1 else item
            for item, own in zip(items, rated, strict=True)
        ]
        kept = sum(len(item.passage) for item in cut) / sum(len(item.passage) for item in items)
        f1 = fmean(scored.f1 for scored, _ in answer_all(nlp, cut, processes))
        print(f"{kept:.0%} of the text: {100 * f1:.1f} F1 on {len(cut):,} questions")


if __name__ == "__main__":
    typer.run(main)
