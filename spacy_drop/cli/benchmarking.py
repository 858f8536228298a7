"""`spacy-drop benchmark`."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import SHIPPED, Model

if TYPE_CHECKING:
    from ..datasets import Item

_REPORTS = 8


def benchmark(
    data: Annotated[list[Path], typer.Argument(help="Files that `evaluate` reads, each timed.")],
    questions: Annotated[int, typer.Option(min=2, help="How many, each on its own passage.")] = 100,
    reader: Annotated[
        str, typer.Option(help="The plain SQuAD model to compare with.")
    ] = "deepset/roberta-base-squad2",
    stream: Annotated[
        int, typer.Option(min=0, help="Also watch the memory over this many questions.")
    ] = 0,
    long: Annotated[
        int,
        typer.Option(
            min=0, help="Also bury the first file's passages in this many characters of all files'."
        ),
    ] = 0,
    model: Model = SHIPPED,
) -> None:
    """Time the pipeline, its encoder alone, `predict`, and a plain float32 reader."""
    from ..datasets import read_items
    from ..evaluation import speed

    files = {path: read_items(path) for path in data}
    for path, items in files.items():
        if len({item.passage for item in items}) < 2:
            raise ValueError(f"{path} needs questions on at least two passages.")
    print(speed.afresh(speed.prepare, model, reader))
    for path, items in files.items():
        every = [(item.passage, item.question) for item in items]
        pairs = list(dict(random.Random(0).sample(every, len(every))).items())[:questions]
        print(f"\n{len(pairs)} questions of {path}")
        _compare(model, reader, pairs)
        if stream:
            for done, megabytes in speed.afresh(speed.watch_memory, model, every, stream).items():
                print(f"Peak after {done:,} questions: {megabytes:.0f} MB")
    if long:
        _bury(model, files[data[0]], [item for own in files.values() for item in own], long)


def _compare(model: str, reader: str, pairs: Sequence[tuple[str, str]]) -> None:
    from ..evaluation import speed

    ours, floor = speed.afresh(speed.time_pipeline, model, pairs)
    plain = speed.afresh(speed.time_plain_reader, reader, pairs)
    _row("", "a second", "median ms", "95% ms", "load s", "peak MB")
    for name, own in (("pipeline", ours), ("encoder alone", floor), ("plain reader", plain)):
        latencies = [f"{1e3 * seconds:.0f}" for seconds in (own.median, own.percentile_95)]
        start = [f"{own.load:.1f}", f"{own.megabytes:.0f}"] if own.load else []
        _row(name, f"{own.per_second:.2f}", *latencies, *start)
    print(f"Throughput over the plain reader: {ours.per_second / plain.per_second:.2f}")
    print(f"Time over the encoder alone: {floor.per_second / ours.per_second:.2f}")
    seconds, megabytes = speed.afresh(speed.time_command, model, pairs)
    print(f"spacy-drop predict, loading included: {seconds:.1f} s, {megabytes:.0f} MB")


def _bury(model: str, items: Sequence["Item"], filler: Sequence["Item"], length: int) -> None:
    from ..evaluation.long_reports import QUESTIONS, reports, time_asking
    from ..evaluation.speed import afresh, time_command

    made = reports(items, filler, length)[:_REPORTS]
    print(f"\n{QUESTIONS} questions a text, the mean of {len(made)} texts (predict: the first)")
    _row("", "characters", "ask s", "peak MB", "predict s", "peak MB")
    seconds = []
    for name, texts in (
        ("alone", [report.page for report in made]),
        ("buried", [report.text for report in made]),
    ):
        asked = [(text, report.questions) for text, report in zip(texts, made, strict=True)]
        cost = afresh(time_asking, model, asked)
        command = afresh(time_command, model, [(texts[0], one) for one in made[0].questions])
        size = sum(map(len, texts)) // len(texts)
        python = (f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}")
        _row(name, f"{size:,}", *python, f"{command[0]:.1f}", f"{command[1]:.0f}")
        seconds.append(cost.seconds)
    print(f"Buried over alone: {seconds[1] / seconds[0]:.2f}")


def _row(name: str, *cells: str) -> None:
    print(f"{name:<16}", *(f"{cell:>10}" for cell in cells))
