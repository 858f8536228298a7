"""Labels questions on annual reports: TAT-QA's and FinQA's."""

from collections.abc import Iterator
from pathlib import Path

from ...datasets import read_items
from ...examples import TrainingExample
from .labelling import report_example


def tatqa_examples(data: Path) -> Iterator[TrainingExample | None]:
    return map(report_example, read_items(data / "tatqa_train.json"))


def finqa_examples(data: Path) -> Iterator[TrainingExample | None]:
    return map(report_example, read_items(data / "finqa_train.json"))
