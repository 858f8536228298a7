"""The steps of `project.yml`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..datasets import read_items, sample
from ..outputs import claim, entries, taken
from .options import Gpu, Overwrite, Processes, Restart, load, training_processes, use_device
from .pipelines import files_of, has_base, is_half, saving

if TYPE_CHECKING:
    from ..training.convert import Round

Only = Annotated[
    list[str] | None, typer.Option(help="Make only this source. Give it once for each source.")
]
Workers = Annotated[int, typer.Option("--processes", min=0, help="0 is one a core.")]
_RECIPE = "recipe.sha256"
"""Marks a folder as one of our runs."""
_RUN = (_RECIPE, "model", "partial", "log.jsonl")


def fetch(
    output: Path,
    source: Annotated[str, typer.Option(help="A local folder to take the data from.")] = "",
    tune_ids: Annotated[Path, typer.Option(help="The dev passages to tune on.")] = Path(
        "assets/tune_passages.txt"
    ),
    overwrite: Overwrite = False,
) -> None:
    """Download the data sets, or take them from a folder."""
    from ..training import fetch as fetching
    from ..training.splits import FILES

    folder = Path(source) if source else None
    inputs = [tune_ids, *filter(Path.is_file, folder.glob("*") if folder else ())]
    with (
        claim(output, FILES, inputs=inputs, overwrite=overwrite) as claimed,
        claimed.drafting(stale=FILES) as draft,  # An earlier source's files would be trained on.
    ):
        fetching.fetch(draft, source=folder, tune_ids=tune_ids)


def convert(
    data: Path,
    corpus: Path,
    grounded: Annotated[
        Path | None, typer.Option(help="A folder of questions written on the train passages.")
    ] = None,
    only: Only = None,
    processes: Workers = 0,
    overwrite: Overwrite = False,
) -> None:
    """Search for the programs that reach each answer, and report each data set's reach."""
    from ..training.convert import converted

    if not (data.is_dir() and entries(data)):
        raise ValueError(f"There is no data in {data}. Run `fetch` first.")
    rounds = converted(data, corpus, grounded)
    _write_corpus(rounds, corpus, only, processes, [*data.iterdir()], overwrite)


def generate(
    written: Annotated[Path, typer.Argument(help="A folder of written examples.")],
    corpus: Path,
    tables: Annotated[int, typer.Option(min=0, help="How many tables get questions.")] = 8750,
    data: Annotated[
        Path | None, typer.Option(help="The data folder, whose tables get questions.")
    ] = None,
    seed: int = 0,
    only: Only = None,
    processes: Workers = 0,
    overwrite: Overwrite = False,
) -> None:
    """Check the written examples by running them, and make more by rule."""
    from ..training.convert import made

    rounds = made(written, corpus, tables=tables, seed=seed, data=data)
    _write_corpus(rounds, corpus, only, processes, [*written.rglob("*.txt")], overwrite)


def _write_corpus(
    rounds: Sequence["Round"],
    corpus: Path,
    only: list[str] | None,
    processes: int,
    inputs: Sequence[Path],
    overwrite: bool,
) -> None:
    from ..training.convert import chosen, write_corpus

    rounds = chosen(rounds, only or ())
    names = [f"{name}.jsonl" for sources in rounds for name in sources]
    with ExitStack() as claims:
        for name in names:  # One at a time, so that runs on other sources can share the folder.
            claims.enter_context(claim(corpus, [name], inputs=inputs, overwrite=overwrite))
        print(f"{'source':<16}{'questions':>10}{'examples':>10}{'reached':>9}")
        for reach in write_corpus(rounds, corpus, processes):
            share = f"{reach.examples / reach.questions:.1%}" if reach.questions else "-"
            print(f"{reach.source:<16}{reach.questions:>10}{reach.examples:>10}{share:>9}")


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
        int, typer.Option(min=0, help="Processes; 0 is one a core, up to 4, or one with a GPU.")
    ] = 0,
    checkpoint_seconds: Annotated[float, typer.Option(min=0)] = 120.0,
    overwrite: Restart = False,
    gpu: Gpu = -1,
) -> None:
    """Train from a config, resuming from the checkpoint in OUTPUT if there is one."""
    if not config.is_file():
        raise ValueError(f"There is no config {config}.")
    if not overwrite and entries(output) and not (output / _RECIPE).exists():
        raise taken(output, ", and holds files that are not a training run's")

    from spacy.cli._util import parse_config_overrides

    from ..training.loop import Job, train

    use_device(gpu)
    overrides = parse_config_overrides([f"--{setting}" for setting in settings or ()])
    if steps:
        overrides["training.max_steps"] = steps
    processes = training_processes(gpu, processes)
    job = Job(config, output, overrides, gpu, start_from)
    names = [*_RUN, *(checkpoint.name for checkpoint in output.glob("step-*"))]
    data = [Path(str(overrides[key])) for key in ("paths.train", "paths.dev") if key in overrides]
    lessons = [file for path in data for file in path.glob("*.jsonl")]
    inputs = [config, *files_of(start_from), *filter(Path.is_file, data), *lessons]
    with claim(output, names, inputs=inputs, overwrite=True) as claimed:
        if overwrite:
            claimed.remove(names)
        train(job, processes=processes, checkpoint_seconds=checkpoint_seconds)


def average(
    earlier: str,
    later: str,
    output: Path,
    share: Annotated[float, typer.Option(min=0, max=1, help="EARLIER's part in the mean.")] = 0.5,
    overwrite: Overwrite = False,
) -> None:
    """Average the weights of LATER with those of EARLIER, which it was trained from."""
    inputs = [*files_of(earlier), *files_of(later)]
    with saving(
        output, inputs=inputs, overwrite=overwrite, base=has_base(later), half=is_half(later)
    ) as save:
        from ..training.averaging import average

        nlp = load(later, -1)
        average(nlp, load(earlier, -1), share)
        save(nlp)


def calibrate(
    model: str,
    output: Path,
    tune: Annotated[
        list[Path],
        typer.Argument(help="Questions with answers, not trained on, or the folder from `fetch`."),
    ],
    limit: Annotated[int, typer.Option(min=0, help="At most this many from each file.")] = 0,
    overwrite: Overwrite = False,
    gpu: Gpu = -1,
    processes: Processes = 1,
) -> None:
    """Fit the confidence on tune data, and save the pipeline to OUTPUT."""
    from ..supervision.squad import split_articles

    files = [file for path in tune for file in (_tune_files(path) if path.is_dir() else [path])]
    squad = [file for path in tune for file in path.glob("squad.json")]
    sets = [*map(read_items, files), *(split_articles(read_items(path))[1] for path in squad)]
    items = [item for own in sets for item in sample(own, limit)]
    inputs = [*files_of(model), *files, *squad]
    with saving(
        output, inputs=inputs, overwrite=overwrite, base=has_base(model), half=is_half(model)
    ) as save:
        from ..evaluation.calibrating import calibrate

        nlp = load(model, gpu)
        calibrate(nlp, items, processes)
        save(nlp)


def _tune_files(data: Path) -> list[Path]:
    return sorted([*data.glob("*tune.json*"), *data.glob("document_cases.jsonl")])


def package(model: Path, output: Path, overwrite: Overwrite = False) -> None:
    """Build a wheel of this checkout with MODEL as its pipeline."""
    from ..training.packaging import build_wheel

    # The wheel's name is known once it is built, and the claim checks it then.
    with (
        claim(output, ["wheel"], inputs=files_of(model), overwrite=overwrite) as claimed,
        claimed.drafting() as draft,
    ):
        wheel = build_wheel(Path.cwd(), model, draft)
    print(output / wheel.name)
