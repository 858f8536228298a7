"""The tables of both papers, measured on our system. Each file's `tables` makes one of them."""

from collections.abc import Callable, Iterable

from . import ablation, encoders, modules, pointers, subset, subtraction
from .study import MissingData, Study
from .table import Table, save

TABLES: dict[str, Callable[[Study], list[Table]]] = {
    "subset": subset.tables,
    "pointers": pointers.tables,
    "subtraction": subtraction.tables,
    "modules": modules.tables,
    # Last, since they train.
    "ablation": ablation.tables,
    "encoders": encoders.tables,
}


def write_tables(study: Study, names: Iterable[str]) -> None:
    """Print each table, and save it as NAME.md and NAME.json in the study's output folder."""
    for name in names:
        try:
            tables = TABLES[name](study)
        except MissingData as reason:
            print(f"Skipped {name}: {reason}", flush=True)
        else:
            print(save(tables, study.output, name), flush=True)
