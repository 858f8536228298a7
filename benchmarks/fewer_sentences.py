"""What pruning a passage costs in F1: `python benchmarks/fewer_sentences.py TRAIN DATA`.

To save time, sentences must be chosen from the lower layers. So a relevance head is fitted there,
on TRAIN, to agree with the one on top. Choosing with all the layers shows the best case.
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
from torch.nn import functional

from spacy_drop.datasets import Item, read_items
from spacy_drop.evaluation.scoring import answer_all
from spacy_drop.nn.relevance import by_sentence
from spacy_drop.text.case import read_case

SHARES = (0.6, 0.3)
FITTED_ON = 1500


def sample(data: Path, limit: int) -> list[Item]:
    items = read_items(data)
    return random.Random(0).sample(items, min(limit, len(items)))


@torch.no_grad()
def sentence_states(encoder: Any, item: Item) -> torch.Tensor:
    (encoded,) = encoder.predict([read_case(item.question, item.passage)])
    columns = encoded.hidden.split(1, dim=1)
    return torch.stack([by_sentence(column, encoded.layout) for column in columns], dim=1)


def lower_layers(whole: Any, layers: int, items: Sequence[Item]) -> Any:
    """An encoder that stops after `layers`, with a relevance head that imitates `whole`'s."""
    cut = spacy.load("en_drop_reasoner").get_pipe("drop_encoder").model
    cut.fast = False
    cut.network.base.base_model.encoder.layer = cut.network.layers[:layers]
    states = torch.cat([sentence_states(cut, item) for item in items])
    logits = [logit for item in items for logit, _ in rated_sentences(whole, item)]
    wanted, head = torch.tensor(logits).sigmoid(), cut.network.trained.relevance
    optimizer = torch.optim.AdamW(head.parameters(), lr=0.01)
    for _ in range(1000):
        optimizer.zero_grad()
        functional.binary_cross_entropy_with_logits(head.of_pieces(states)[:, 0], wanted).backward()
        optimizer.step()
    return cut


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


def main(train: Path, data: Path, layers: int = 2, limit: int = 1000, processes: int = 2) -> None:
    nlp, items = spacy.load("en_drop_reasoner"), sample(data, limit)
    whole = nlp.get_pipe("drop_encoder").model

    def report(name: str, cut: Sequence[Item]) -> None:
        kept = sum(len(item.passage) for item in cut) / sum(len(item.passage) for item in items)
        f1 = fmean(scored.f1 for scored, _ in answer_all(nlp, cut, processes))
        print(f"{name}, {kept:.0%} of the text: {100 * f1:.1f} F1 on {len(cut):,} questions")

    report("Unpruned", items)
    for encoder in (lower_layers(whole, layers, sample(train, FITTED_ON)), whole):
        rated = [rated_sentences(encoder, item) for item in items]
        for share in SHARES:
            cut = [
                replace(item, passage=pruned(own, share))
                for item, own in zip(items, rated, strict=True)
            ]
            report(f"Chosen by {len(encoder.network.layers)} layers", cut)


if __name__ == "__main__":
    typer.run(main)
