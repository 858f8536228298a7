"""The steps of `project.yml`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import Gpu, Processes, load, training_processes, use_device


def fetch(
    output: Path,
    source: Annotated[str, typer.Option(help="A local folder to take the data from.")] = "",
    tune_ids: Annotated[Path, typer.Option(help="The dev passages to tune on.")] = Path(
        "assets/tune_passages.txt"
    ),
) -> None:
    """Download the data sets, or take them from a folder."""
    from ..training import fetch as fetching

    fetching.fetch(output, source=Path(source) if source else None, tune_ids=tune_ids)


def convert(
    data: Path,
    corpus: Path,
    grounded: Annotated[
        Path | None, typer.Option(help="A folder of questions written on the train passages.")
    ] = None,
) -> None:
    """Search for the programs that reach each answer, and report the questions that none does."""
    from ..training.convert import convert_real

    print(f"{'answer type':<12}{'questions':>10}{'unreached':>10}{'reached':>9}")
    for kind, questions, unreached in convert_real(data, corpus, grounded).table():
        print(f"{kind:<12}{questions:>10}{unreached:>10}{1 - unreached / max(questions, 1):>9.1%}")


def generate(
    written: Annotated[Path, typer.Argument(help="A folder of written examples.")],
    corpus: Path,
    passages: Annotated[int, typer.Option(min=0, help="How many to generate.")] = 2500,
    seed: int = 0,
) -> None:
    """Check the written examples by running them, and generate more."""
    from ..training.convert import convert_made

    convert_made(written, corpus, passages=passages, seed=seed)


def train(
    config: Path,
    output: Path,
    settings: Annotated[
        list[str] | None, typer.Option("--set", help="Override the config: training.max_steps=100.")
    ] = None,
    steps: Annotated[int, typer.Option(min=0, help="Training steps, or 0 for the config's.")] = 0,
    start_from: Annotated[
        Path | None, typer.Option(help="Start from this pipeline's weights.")
    ] = None,
    processes: Annotated[
        int, typer.Option(min=0, help="CPU processes; 0 is one a core, up to 4.")
    ] = 0,
    checkpoint_seconds: Annotated[float, typer.Option(min=0)] = 120.0,
    gpu: Gpu = -1,
) -> None:
    """Train from a config, resuming from the checkpoint in OUTPUT if there is one."""
    from spacy.cli._util import parse_config_overrides

    from ..training.loop import Job, train

    use_device(gpu)
    overrides = parse_config_overrides([f"--{setting}" for setting in settings or ()])
    if steps:
        overrides["training.max_steps"] = steps
    processes = training_processes(gpu, processes)
    job = Job(config, output, overrides, gpu, start_from)
    train(job, processes=processes, checkpoint_seconds=checkpoint_seconds)


def average(
    earlier: str,
    later: str,
    output: Path,
    share: Annotated[float, typer.Option(min=0, max=1, help="EARLIER's part in the mean.")] = 0.5,
) -> None:
    """Average the weights of LATER with those of EARLIER, which it was trained from."""
    from ..training.averaging import average
    from ..training.checkpoints import save_trained

    nlp = load(later, -1)
    average(nlp, load(earlier, -1), share)
    save_trained(nlp, output)


def calibrate(
    model: str,
    output: Path,
    tune: Annotated[list[Path], typer.Argument(help="Questions with answers, not trained on.")],
    gpu: Gpu = -1,
    processes: Processes = 1,
) -> None:
    """Fit the confidence on tune data, and save the pipeline to OUTPUT."""
    from ..datasets import read_items
    from ..evaluation.calibrating import calibrate
    from ..evaluation.scoring import answer_all
    from ..extensions import record
    from ..training.checkpoints import save_trained

    items = [item for path in tune for item in read_items(path)]
    nlp = load(model, gpu)
    cases = [(scored.item, record(doc)) for scored, doc in answer_all(nlp, items, processes)]
    calibrate(nlp.get_pipe("drop_answer"), cases)  # type: ignore[arg-type]
    if (Path(model) / "drop_encoder" / "base").is_dir():
        nlp.to_disk(output)  # it loaded offline, and should go on doing so
    else:
        save_trained(nlp, output)


def package(model: Path, output: Path) -> None:
    """Build a wheel of this checkout with MODEL as its pipeline."""
    from ..training.packaging import build_wheel

    print(build_wheel(Path.cwd(), model, output))
