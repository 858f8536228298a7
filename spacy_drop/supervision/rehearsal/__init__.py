"""A sample of the written examples, which fine-tuning mixes in so that nothing is forgotten.

`python -m spacy_drop.supervision.rehearsal assets/written` draws it anew.
"""

from collections.abc import Iterator
from pathlib import Path

from ...examples import TrainingExample
from ..written import read_written

SAMPLE = Path(__file__).with_name("sample.txt")


def rehearsal_examples() -> Iterator[TrainingExample]:
    results = read_written(SAMPLE.read_text(encoding="utf8"))
    return (result for result in results if isinstance(result, TrainingExample))
