"""Writes a corpus folder: lessons to train on, by source."""

import os
import random
import warnings
from collections.abc import Iterable
from pathlib import Path

import srsly

from ..datasets import read_items
from ..supervision import conversion
from ..supervision.conversion import Reach, Record
from ..supervision.generator import generate
from ..supervision.padding import padded
from ..supervision.written import Rejected


def convert_real(data: Path, corpus: Path) -> Reach:
    """Label the DROP and SQuAD questions that `fetch` put in `data`."""
    reach = Reach()
    items = read_items(data / "train.json")
    _write(corpus / "drop.jsonl", conversion.drop_records(items, reach, os.cpu_count() or 1))
    squad, _ = conversion.split_articles(read_items(data / "squad.json"))
    _write(corpus / "squad.jsonl", conversion.squad_records(squad))
    return reach


def convert_made(written: Path, corpus: Path, *, passages: int, seed: int) -> None:
    """Check the model-written examples in a folder, and generate more."""
    files = {str(path): path.read_text(encoding="utf8") for path in sorted(written.glob("*.txt"))}
    generated = {"the generator": "\n".join(generate(seed, passages))}
    for source, texts in (("written", files), ("generated", generated)):
        records: list[Record] = []
        for name, text in texts.items():
            rejected: list[Rejected] = []
            records += conversion.written_records(source, text, rejected)
            if rejected:
                first = rejected[0]
                warnings.warn(
                    f"Left out {len(rejected)} of the examples from {name}. "
                    f"The first is on line {first.line}: {first.reason}",
                    stacklevel=2,
                )
        _write(corpus / f"{source}.jsonl", records)
    # A few are left out here, where another sentence lends a date its year.
    surrounded = padded("\n".join(files.values()), random.Random(seed))
    _write(corpus / "padded.jsonl", conversion.written_records("padded", surrounded, []))


def _write(path: Path, records: Iterable[Record]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    srsly.write_jsonl(partial, records)
    partial.replace(path)
