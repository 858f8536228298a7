"""Writes a corpus folder: examples to train on, by source."""

import os
import random
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

import srsly

from ..datasets import read_items
from ..supervision import conversion
from ..supervision.conversion import Reach, Record
from ..supervision.generator import generate
from ..supervision.padding import FEW, MANY, padded, unrelated
from ..supervision.written import Rejected, Written, parse_written


def convert_real(data: Path, corpus: Path, grounded: Path | None = None) -> Reach:
    """Label the questions that `fetch` put in `data`, and check those written on their passages."""
    reach = Reach()
    items = read_items(data / "train.json")
    _write(corpus / "drop.jsonl", conversion.drop_records(items, reach, os.cpu_count() or 1))
    squad, _ = conversion.split_articles(read_items(data / "squad.json"))
    _write(corpus / "squad.jsonl", conversion.squad_records(squad))
    passages = {item.passage_id: item.passage for item in items}
    records: list[Record] = []
    for source, name, text in _files(grounded, "grounded") if grounded else ():
        rejected: list[Rejected] = []
        records += conversion.grounded_records(source, text, passages, rejected)
        _warn(name, rejected)
    _write(corpus / "grounded.jsonl", records)
    return reach


def convert_made(written: Path, corpus: Path, *, passages: int, seed: int) -> None:
    """Check the model-written examples in a folder, and generate more."""
    files = list(_files(written, "written"))
    generated = [("generated", "the generator", "\n".join(generate(seed, passages)))]
    for stem, texts in (("written", files), ("generated", generated)):
        records: list[Record] = []
        for source, name, text in texts:
            rejected: list[Rejected] = []
            records += conversion.written_records(source, text, rejected)
            _warn(name, rejected)
        _write(corpus / f"{stem}.jsonl", records)
    _convert_mixed("\n".join(text for _, _, text in files), corpus, random.Random(seed))


def _files(folder: Path, source: str) -> Iterator[tuple[str, str, str]]:
    """Each file's source, name and text. A subfolder is a source of its own in a config's mix."""
    for path in sorted(folder.rglob("*.txt")):
        own = source if path.parent == folder else path.parent.name
        yield own, str(path), path.read_text(encoding="utf8")


def _convert_mixed(written: str, corpus: Path, rng: random.Random) -> None:
    """The written examples with other prose: each other's, and what `convert` left in `corpus`."""
    real = [
        record["example"]
        for path in (corpus / "drop.jsonl", corpus / "squad.jsonl")
        if path.exists()
        for record in cast(Iterable[Record], srsly.read_jsonl(path))
        if record["source"] in ("drop", "football", "squad")
    ]
    prose = sorted({example["passage"] for example in real})
    # A few are left out here, where another sentence lends a date its year.
    for source, most in (("padded", FEW), ("buried", MANY)):
        surrounded = padded(written, prose, most, rng)
        _write(corpus / f"{source}.jsonl", conversion.written_records(source, surrounded, []))
    examples = [example for example in parse_written(written) if isinstance(example, Written)]
    questions = [e.question for e in examples] + [example["question"] for example in real[::4]]
    examples = unrelated(questions, prose + sorted({e.passage for e in examples})[::2], rng)
    _write(corpus / "unrelated.jsonl", (conversion.as_record("unrelated", x) for x in examples))


def _warn(name: str, rejected: list[Rejected]) -> None:
    if rejected:
        warnings.warn(
            f"Left out {len(rejected)} of the examples from {name}. "
            f"The first is on line {rejected[0].line}: {rejected[0].reason}",
            stacklevel=3,
        )


def _write(path: Path, records: Iterable[Record]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    srsly.write_jsonl(partial, records)
    partial.replace(path)
