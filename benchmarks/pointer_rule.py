"""The pointer rule against model labels: `python benchmarks/pointer_rule.py DATA LABELS`."""

from pathlib import Path

import typer

from spacy_drop.datasets import read_items
from spacy_drop.supervision.pointers.checking import check_rule


def main(data: Path, labels: Path) -> None:
    print(check_rule(read_items(data), labels))


if __name__ == "__main__":
    typer.run(main)
