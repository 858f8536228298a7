"""`spacy-drop predict`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..files import Answerer, Columns, Summary, predict_file
from ..files.answering import answerer
from ..files.predicting import OutputFormat
from ..files.reading import ENCODING, InputFormat
from .options import SHIPPED, Gpu, Model, Progress, Restart, load
from .pipelines import files_of

_SOME_ROWS_FAILED = 3
"""The exit code. 1 is a run that stopped, and 2 a mistake in the command line."""


def predict(
    source: Annotated[Path, typer.Argument(help="DROP or SQuAD JSON, JSONL, CSV, TSV or Excel.")],
    output: Annotated[Path, typer.Argument(help="A .jsonl, .csv, .tsv, .xlsx or DROP's .json.")],
    passage_column: Annotated[
        str | None, typer.Option(help="If not passage, context or text.")
    ] = None,
    question_column: Annotated[str | None, typer.Option(help="If not question or query.")] = None,
    id_column: Annotated[str | None, typer.Option(help="The keys of DROP's format.")] = None,
    input_format: Annotated[
        InputFormat | None, typer.Option(help="If SOURCE's name does not say.")
    ] = None,
    output_format: Annotated[
        OutputFormat | None, typer.Option("--format", help="If OUTPUT's name does not say.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="The encoding of SOURCE.")] = ENCODING,
    overwrite: Restart = False,
    progress: Progress = True,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
) -> None:
    """Answer every row of a file. Run it again to resume. Exits with 3 if any row was bad."""
    summary = predict_file(
        source,
        output,
        partial(_answerer, model, gpu),
        model=Path(model).as_posix(),  # so that "./tuned/" resumes what "tuned" began
        model_files=files_of(model),
        columns=Columns(passage=passage_column, question=question_column, id=id_column),
        input_format=input_format,
        output_format=output_format,
        encoding=encoding,
        overwrite=overwrite,
        progress=progress,
    )
    finish(summary, output)


def finish(summary: Summary, output: Path) -> None:
    """Print the summary, and exit with its code."""
    lines = [
        f"{output}: {summary.answered:,} answered, {summary.declined:,} declined, "
        f"{summary.failed:,} failed."
    ]
    if summary.kept:
        lines.append(f"Kept {summary.kept:,} from an earlier run. --overwrite answers them again.")
    lines += summary.notes
    if summary.first_error:
        lines.append(f"The first failure: {' '.join(summary.first_error.split())}")
    print(*lines, sep="\n", file=sys.stderr)
    if summary.failed:
        raise typer.Exit(_SOME_ROWS_FAILED)


def _answerer(model: str, gpu: int) -> Answerer:
    return answerer(load(model, gpu))
