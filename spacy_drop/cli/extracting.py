"""`spacy-drop extract`."""

from pathlib import Path
from typing import Annotated

import typer

from ..files import extract_folder
from ..files.answering import answerer
from ..files.extracting import ExtractFormat
from .options import SHIPPED, Gpu, Model, Progress, Restart, load
from .pipelines import files_of
from .predicting import finish


def extract(
    folder: Annotated[Path, typer.Argument(help="Text, HTML, CSV, Excel, Word and PDF files.")],
    output: Annotated[Path, typer.Argument(help="An .xlsx, .csv, .tsv or .jsonl.")],
    questions: Annotated[Path, typer.Option(help="A text file with a question on each line.")],
    output_format: Annotated[
        ExtractFormat | None, typer.Option("--format", help="If OUTPUT's name does not say.")
    ] = None,
    overwrite: Restart = False,
    progress: Progress = True,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
) -> None:
    """Ask the same questions of every file. Run it again to resume. Exits with 3 if any was bad."""
    summary = extract_folder(
        folder,
        output,
        questions,
        lambda: answerer(load(model, gpu)),
        model=Path(model).as_posix(),
        model_files=files_of(model),
        output_format=output_format,
        overwrite=overwrite,
        progress=progress,
    )
    finish(summary, output)
