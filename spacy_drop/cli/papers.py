"""`spacy-drop papers`."""

import re
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from ..datasets import read_json, read_text
from ..outputs import claim, taken
from .options import SHIPPED, Gpu, Model, Overwrite, training_processes, use_device


class TableName(StrEnum):
    """The keys of `evaluation.papers.TABLES`, which `--help` must not import."""

    SUBSET = auto()
    POINTERS = auto()
    SUBTRACTION = auto()
    MODULES = auto()
    ABLATION = auto()
    ENCODERS = auto()


def papers(
    output: Annotated[Path, typer.Argument(help="A folder for the tables and the short runs.")],
    only: Annotated[
        list[TableName] | None, typer.Option(help="Make just this table. Can be repeated.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="Score a fixed sample of this many.")] = 0,
    data: Annotated[str, typer.Option(help="The folder of nmn_subset_test, module_outputs.")] = "",
    work: Annotated[Path, typer.Option(help="The folder of data/ and corpus/.")] = Path("work"),
    assets: Annotated[Path, typer.Option(help="The folder of the labels.")] = Path("assets"),
    config: Annotated[Path, typer.Option(help="The short runs' recipe.")] = Path("configs/cpu.cfg"),
    steps: Annotated[int, typer.Option(min=1, help="The length of each short run.")] = 420,
    larger_encoder: Annotated[
        str, typer.Option(help="The encoder to compare with the config's.")
    ] = "deepset/roberta-base-squad2",
    processes: Annotated[
        int, typer.Option(min=0, help="CPU processes to train in; 0 is one a core, up to 4.")
    ] = 0,
    overwrite: Overwrite = False,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
) -> None:
    """Write the two papers' tables, with our figures beside theirs. Run it again to resume."""
    names = [name.value for name in TableName if not only or name in only]
    files = [f"{name}{suffix}" for name in names for suffix in (".md", ".json")]
    for path in (output / file for file in files):
        if path.exists() and not overwrite and not _is_table(path):
            raise taken(path, ", and is not one of these tables")

    from ..evaluation.papers import Study, write_tables

    use_device(gpu)
    study = Study(
        output=output,
        model=model,
        work=work,
        data=Path(data) if data else None,
        assets=assets,
        config=config,
        steps=steps,
        larger_encoder=larger_encoder,
        limit=limit,
        gpu=gpu,
        processes=training_processes(gpu, processes),
    )
    with claim(output, files, inputs=[config], overwrite=True):
        write_tables(study, names)


def _is_table(path: Path) -> bool:
    """Whether an earlier run wrote it: then its Markdown and its JSON have the same titles."""
    try:
        titles = list(read_json(path.with_suffix(".json")))
        markdown = read_text(path.with_suffix(".md"))
    except (ValueError, TypeError):
        return False
    return bool(titles) and titles == re.findall(r"^#+ (.*?)\r?$", markdown, re.MULTILINE)
