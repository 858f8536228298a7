"""`spacy-drop benchmark`."""

import random
from pathlib import Path
from typing import Annotated

import typer

from .options import SHIPPED, Model


def benchmark(
    data: Annotated[Path, typer.Argument(help="DROP or SQuAD JSON, or JSONL.")],
    questions: Annotated[int, typer.Option(min=2, help="How many, each on its own passage.")] = 100,
    reader: Annotated[
        str, typer.Option(help="The plain SQuAD model to compare with.")
    ] = "deepset/roberta-base-squad2",
    stream: Annotated[
        int, typer.Option(min=0, help="Also watch the memory over this many questions.")
    ] = 0,
    model: Model = SHIPPED,
) -> None:
    """Time the pipeline, its encoder alone, and a plain float32 reader."""
    from ..datasets import read_items
    from ..evaluation import speed

    every = [(item.passage, item.question) for item in read_items(data)]
    pairs = list(dict(random.Random(0).sample(every, len(every))).items())[:questions]
    if len(pairs) < 2:
        raise ValueError(f"{data} needs questions on at least two passages.")
    print(f"{len(pairs)} questions on {speed.afresh(speed.prepare, model, reader)}\n")
    ours, floor = speed.afresh(speed.time_pipeline, model, pairs)
    plain = speed.afresh(speed.time_plain_reader, reader, pairs)

    columns = ("a second", "median ms", "95% ms", "load s", "peak MB")
    print(f"{'':<16}", *(f"{column:>10}" for column in columns))
    for name, row in (("pipeline", ours), ("encoder alone", floor), ("plain reader", plain)):
        cells = [
            f"{row.per_second:.2f}",
            f"{1e3 * row.median:.0f}",
            f"{1e3 * row.percentile_95:.0f}",
        ]
        cells += [f"{row.load:.1f}", f"{row.megabytes:.0f}"] if row.load else []
        print(f"{name:<16}", *(f"{cell:>10}" for cell in cells))
    print(f"\nThroughput over the plain reader: {ours.per_second / plain.per_second:.2f}")
    print(f"Time over the encoder alone: {floor.per_second / ours.per_second:.2f}")
    if stream:
        for done, megabytes in speed.afresh(speed.watch_memory, model, every, stream).items():
            print(f"Peak after {done:,} questions: {megabytes:.0f} MB")
