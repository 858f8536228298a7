"""`spacy-drop finetune`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..datasets import Item
from ..files import read_rows
from .options import SHIPPED, Gpu, Model, Overwrite, load, training_processes
from .pipelines import files_of, saving


def finetune(
    rows: Annotated[
        Path, typer.Argument(help="Passages, questions and answers, as for `predict`.")
    ],
    output: Annotated[Path, typer.Argument(help="A new folder for the pipeline.")],
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the rows.")] = 3,
    overwrite: Overwrite = False,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
) -> None:
    """Fine-tune a pipeline on your own questions and answers."""
    inputs = [rows, *files_of(model)]
    with saving(output, inputs=inputs, overwrite=overwrite, base=True) as save:
        items = list(_items(rows))

        from ..evaluation import finetuning

        tuned = finetuning.finetune(
            load(model, gpu), items, epochs=epochs, gpu=gpu, processes=training_processes(gpu)
        )
        save(tuned.nlp)
    for item in tuned.unusable:
        print(f"Not used, {item.id}: no program reaches its answer, or it is too long.")
    print(f"Trained on {tuned.trained_on} rows, and saved the pipeline to {output}.")
    scores = f"{tuned.f1_before:.1f} before, {tuned.f1_after:.1f} after"
    print(f"F1 on {tuned.held_out} held-out rows: {scores}.")


def _items(rows: Path) -> Iterator[Item]:
    for row in read_rows(rows):
        if row.error or row.answers is None:
            print(f"Not used, {row.place}: {row.error or 'it has no answer.'}")
        else:
            yield Item(row.place, row.passage, row.passage, row.question, row.answers, "span", None)
