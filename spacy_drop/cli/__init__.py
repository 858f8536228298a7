"""The `spacy-drop` command. Each command imports what it needs, so that `--help` is instant."""

import io
import sys

import typer

from . import asking, benchmarking, evaluating, extracting, finetuning, papers, predicting, workflow

app = typer.Typer(
    help="Answer questions that need discrete reasoning over a passage.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _command in (
    asking.ask,
    predicting.predict,
    extracting.extract,
    evaluating.evaluate,
    evaluating.docbin,
    finetuning.finetune,
    benchmarking.benchmark,
):
    app.command()(_command)
for _step in (
    workflow.fetch,
    workflow.convert,
    workflow.generate,
    workflow.train,
    workflow.average,
    workflow.calibrate,
    workflow.package,
    papers.papers,
):
    app.command(rich_help_panel="Training")(_step)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe is cp1252, which lacks most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (OSError, ValueError, ImportError) as error:
        sys.exit(f"Error: {' '.join(str(error).split())}")
    except MemoryError:
        sys.exit("Error: There is not enough memory. Split the input, or give the run more.")
