"""What several commands share."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from spacy.language import Language

SHIPPED = "en_drop_reasoner"
Model = Annotated[str, typer.Option(help="The name or folder of a trained pipeline.")]
Processes = Annotated[int, typer.Option(min=1, help="CPU processes to answer in.")]
Gpu = Annotated[int, typer.Option(help="The GPU to use, or -1 for the CPU.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace an existing output.")]
Restart = Annotated[bool, typer.Option("--overwrite", help="Replace OUTPUT; do not resume.")]
Progress = Annotated[bool, typer.Option(help="Show a progress bar.")]
_MAX_PROCESSES = 4
"""With more, each would have too few of a batch's examples to be efficient."""


def training_processes(gpu: int, wanted: int = 0) -> int:
    return wanted or (1 if gpu >= 0 else min(os.cpu_count() or 1, _MAX_PROCESSES))


def use_device(gpu: int) -> None:
    import spacy

    if gpu >= 0:
        try:
            spacy.require_gpu(gpu)
        except ValueError as error:
            raise ValueError(
                f"GPU {gpu} cannot be used ({error}). It needs a CUDA build of torch and the `gpu` "
                "extra. For the CPU, give -1."
            ) from error


def load(model: str, gpu: int = -1) -> "Language":
    import spacy

    use_device(gpu)
    return spacy.load(model)
