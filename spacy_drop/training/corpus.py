"""Corpus readers. The stock one rebuilds a Doc from its text, and so loses the question."""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..datasets import read_items
from ..extensions import write
from ..pipeline.answer import ANSWERS
from ..pipeline.encoder import LESSON

Reader = Callable[[Language], Iterator[Example]]


def example(nlp: Language, question: str, passage: str, gold: Mapping[str, Any]) -> Example:
    predicted = nlp.make_doc(passage)
    reference = predicted.copy()
    write(predicted, question=question)
    reference.user_data.update(gold)
    return Example(predicted, reference)


@registry.readers("spacy_drop.Lessons.v1")
def lessons(path: str, stages: dict[str, dict[str, Any]], seed: int, skip: int = 0) -> Reader:
    """An endless, seeded mix of a corpus folder's sources.

    Each stage gives its number of `examples`, the share of passages that are `short`, and the
    `mix` of sources. The last stage goes on for ever.
    """

    def read(nlp: Language) -> Iterator[Example]:
        for line, short in islice(_mixed(Path(path), list(stages.values()), seed), skip, None):
            record = json.loads(line)
            lesson = (short and record["short"]) or record["lesson"]
            yield example(nlp, lesson["question"], lesson["passage"], {LESSON: lesson})

    return read


@registry.readers("spacy_drop.Questions.v1")
def questions(path: str, limit: int = 0) -> Reader:
    """The questions of a data file with their answers, or a fixed sample of `limit` of them."""

    def read(nlp: Language) -> Iterator[Example]:
        items = read_items(Path(path))
        if 0 < limit < len(items):
            items = random.Random(0).sample(items, limit)
        for item in items:
            yield example(nlp, item.question, item.passage, {ANSWERS: item.answers})

    return read


def _mixed(
    folder: Path, stages: Sequence[Mapping[str, Any]], seed: int
) -> Iterator[tuple[str, bool]]:
    lines = defaultdict(list)
    for file in sorted(folder.glob("*.jsonl")):
        with file.open(encoding="utf8") as stream:
            for line in stream:
                lines[json.loads(line)["source"]].append(line)
    rng = random.Random(seed)
    streams = {source: _shuffled(own, f"{seed} {source}") for source, own in lines.items()}
    counted = (repeat(stage, stage["examples"]) for stage in stages[:-1])
    for stage in chain(*counted, repeat(stages[-1])):
        mix = {source: share for source, share in stage["mix"].items() if source in streams}
        if not any(mix.values()):
            raise ValueError(
                f"{folder} has no lessons from {', '.join(stage['mix'])}. Run `convert`."
            )
        (source,) = rng.choices(list(mix), list(mix.values()))
        yield next(streams[source]), rng.random() < stage["short"]


def _shuffled(lines: list[str], seed: str) -> Iterator[str]:
    rng = random.Random(seed)
    while True:
        yield from rng.sample(lines, len(lines))
