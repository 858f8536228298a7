"""`spacy-drop predict`."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..files import Answerer, Columns, Summary, predict_file
from ..files.predicting import OutputFormat
from ..files.reading import ENCODING, InputFormat
from ..records import Reasoning
from .options import SHIPPED, Gpu, Model, load

_SOME_ROWS_FAILED = 3
"""The exit code. 1 is a run that stopped, and 2 a mistake in the command line."""


def predict(
    source: Annotated[Path, typer.Argument(help="DROP or SQuAD JSON, JSONL, CSV or TSV.")],
    output: Annotated[Path, typer.Argument(help="A .jsonl, .csv, .tsv or (DROP's format) .json.")],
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
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace OUTPUT; do not resume.")
    ] = False,
    progress: Annotated[bool, typer.Option(help="Show a progress bar.")] = True,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
) -> None:
    """Answer every row of a file. Run it again to resume. Exits with 3 if any row was bad."""
    summary = predict_file(
        source,
        output,
        partial(_answerer, model, gpu),
        model=Path(model).as_posix(),  # so that "./tuned/" resumes what "tuned" began
        columns=Columns(passage=passage_column, question=question_column, id=id_column),
        input_format=input_format,
        output_format=output_format,
        encoding=encoding,
        overwrite=overwrite,
        progress=progress,
    )
    print(_described(summary, output), file=sys.stderr)
    if summary.failed:
        raise typer.Exit(_SOME_ROWS_FAILED)


def _answerer(model: str, gpu: int) -> Answerer:
    from .. import api
    from ..extensions import reasoning_of

    nlp = load(model, gpu)
    api.answered(nlp, [])  # The wrong kind of pipeline fails here, once, and not on every row.

    def answer(pairs: Sequence[tuple[str, str]]) -> Iterator[Reasoning]:
        return (reasoning_of(doc) or Reasoning() for doc in api.answered(nlp, pairs))

    return answer


def _described(summary: Summary, output: Path) -> str:
    lines = [
        f"{output}: {summary.answered:,} answered, {summary.declined:,} declined, "
        f"{summary.failed:,} failed."
    ]
    if summary.kept:
        lines.append(f"Kept {summary.kept:,} from an earlier run. --overwrite answers them again.")
    if summary.details != output:
        lines.append(f"Confidences, steps and errors are in {summary.details}.")
    elif summary.answer_column != "answer":
        lines.append(f"The input has an answer column, so ours is {summary.answer_column}.")
    if summary.first_error:
        lines.append(f"The first failure is at {' '.join(summary.first_error.split())}")
    return "\n".join(lines)
