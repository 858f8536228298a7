"""What several commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from spacy.language import Language

SHIPPED = "en_drop_reasoner"
Model = Annotated[str, typer.Option(help="The name or folder of a trained pipeline.")]
Gpu = Annotated[int, typer.Option(help="The GPU to use, or -1 for the CPU.")]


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
