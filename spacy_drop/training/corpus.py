"""Corpus readers. The stock one rebuilds a Doc from its text, and so loses the question.

Every spaCy program imports this module, so each reader imports the rest when it is called.
"""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..extensions import write

Corpus = Callable[[Language], Iterator[Example]]
_SHORT = (200, 900)
"""The least and the most characters of a shortened passage, unless its evidence needs more."""


def example(nlp: Language, question: str, passage: str, gold: Mapping[str, Any]) -> Example:
    predicted = nlp.make_doc(passage)
    reference = predicted.copy()
    write(predicted, question=question)
    reference.user_data.update(gold)
    return Example(predicted, reference)


def training_example(
    nlp: Language, data: Mapping[str, Any], budget: int | None, seed: int
) -> Example:
    """Training reads the gold alone, so the passage need not be tokenised for spaCy."""
    from ..pipeline.encoder import GOLD

    return example(nlp, data["question"], data["question"], {GOLD: (data, budget, seed)})


@registry.readers("spacy_drop.Lessons.v1")
def mixed_examples(
    path: str, stages: dict[str, dict[str, Any]], seed: int, skip: int = 0
) -> Corpus:
    """An endless, seeded mix of a corpus folder's sources, each of which is a `.jsonl` file.

    Each stage gives its number of `examples`, the share of passages that are `short`, and the
    `mix` of sources. The last stage goes on for ever.
    """

    def read(nlp: Language) -> Iterator[Example]:
        for line, budget, own in islice(
            _mixed(Path(path), list(stages.values()), seed), skip, None
        ):
            yield training_example(nlp, json.loads(line), budget, own)

    return read


@registry.readers("spacy_drop.Questions.v1")
def questions(path: str, limit: int = 0) -> Corpus:
    """The questions of a data file with their answers, or a fixed sample of `limit` of them."""
    from ..datasets import read_items
    from ..pipeline.scorer import ANSWERS

    def read(nlp: Language) -> Iterator[Example]:
        items = read_items(Path(path))
        if 0 < limit < len(items):
            items = random.Random(0).sample(items, limit)
        for item in items:
            yield example(nlp, item.question, item.passage, {ANSWERS: item.answers})

    return read


@registry.misc("spacy_drop.CommonPrograms.v1")
def common_programs(path: str, least: int = 60, least_otherwise: int = 8) -> list[str]:
    """The programs of a corpus that are to be templates: those that `least` examples prefer.

    One that cannot be composed needs only `least_otherwise`.
    """
    from ..nn.classifier import fits_slots
    from ..programs.composition import is_composable
    from ..programs.trees import parse

    counts = Counter(
        json.loads(line)["groundings"][0][0]
        for file in sorted(Path(path).glob("*.jsonl"))
        for line in _lines(file)
    )
    return [
        name
        for name, count in sorted(counts.items())
        if fits_slots(parse(name))
        and count >= (least if is_composable(parse(name)) else least_otherwise)
    ]


def _mixed(
    folder: Path, stages: Sequence[Mapping[str, Any]], seed: int
) -> Iterator[tuple[bytes, int | None, int]]:
    """Each example's line, the characters of it to show, and a seed for choosing them."""
    files = {file.stem: file for file in sorted(folder.glob("*.jsonl"))}
    named = {source for stage in stages for source, share in stage["mix"].items() if share}
    if unknown := sorted(named - files.keys()):
        raise ValueError(
            f"The mix names {', '.join(unknown)}, and {folder} has only "
            f"{', '.join(files) or 'no sources'}. Mend the name, or run `convert` and `generate`."
        )
    # A source whose data was not there has an empty file.
    lines = {source: own for source in named if (own := _lines(files[source]))}
    streams = {source: _shuffled(own, f"{seed} {source}") for source, own in lines.items()}
    rng, counted = random.Random(seed), (repeat(stage, stage["examples"]) for stage in stages[:-1])
    for stage in chain(*counted, repeat(stages[-1])):
        if not (mix := {name: share for name, share in stage["mix"].items() if name in streams}):
            raise ValueError(f"{folder} has no examples from {', '.join(stage['mix'])}.")
        (source,) = rng.choices(list(mix), list(mix.values()))
        budget = rng.randint(*_SHORT) if rng.random() < stage["short"] else None
        yield next(streams[source]), budget, rng.getrandbits(32)


def _lines(file: Path) -> list[bytes]:
    return file.read_bytes().splitlines()


def _shuffled(lines: list[bytes], seed: str) -> Iterator[bytes]:
    rng = random.Random(seed)
    while True:
        yield from rng.sample(lines, len(lines))
