"""Writes a corpus folder: a file of training examples for each source."""

import json
import os
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..examples import TrainingExample
from ..supervision.burying import buried
from ..supervision.conditions import with_condition
from ..supervision.difficult import several_steps
from ..supervision.edits import EDITS
from ..supervision.misses.twins import ORIGINS, TWINS
from ..supervision.passages import named_passages
from ..supervision.sources import SOURCES, Examples, Source
from ..supervision.tabular import collection
from ..supervision.unrelated import unrelated
from ..supervision.written import Rejected, read_written

Round = Mapping[str, Callable[[], Examples]]
"""Sources, by name, that can be made at the same time. They may read an earlier round's files."""
_DROP = ("drop", "football")
_REAL = (*_DROP, "squad")
_MADE = ("buried", "unrelated", "table_questions", "several_steps")
_BURIED_EVERY = 3
"""All documents are buried, and one short passage in this many."""


@dataclass(frozen=True)
class Reach:
    source: str
    questions: int
    examples: int


def converted(data: Path, corpus: Path, grounded: Path | None = None) -> list[Round]:
    """The sources that come from the data that `fetch` put in `data`."""
    read = {name: partial(_if_present, source, data) for name, source in SOURCES.items()}
    files = _files(grounded, "grounded").items()
    checked = {name: partial(_checked, paths, data) for name, paths in files}
    return [read | checked, {name: partial(_edited, name, corpus) for name in EDITS}]


def made(
    written: Path, corpus: Path, *, tables: int, seed: int, data: Path | None = None
) -> list[Round]:
    """The sources that come from a folder of written examples, and those made by rule."""
    files = _files(written, "written")
    checked = {name: partial(_checked, paths) for name, paths in files.items()}
    mixing = {"buried": _buried, "unrelated": _unrelated}
    return [
        checked,
        {name: partial(mix, corpus, list(files), seed) for name, mix in mixing.items()}
        | {"table_questions": partial(_on_tables, data, corpus, tables, seed)}
        | {"several_steps": partial(_stressed, corpus)},
        {name: partial(_twins, name, corpus, seed) for name in TWINS},
    ]


def chosen(rounds: Sequence[Round], only: Sequence[str]) -> list[Round]:
    """With no names, all of them."""
    names = [name for sources in rounds for name in sources]
    if unknown := [name for name in only if name not in names]:
        raise ValueError(f"There is no source {unknown[0]}. Choose from {', '.join(names)}.")
    return [{n: make for n, make in each.items() if not only or n in only} for each in rounds]


def write_corpus(rounds: Sequence[Round], corpus: Path, processes: int = 0) -> Iterator[Reach]:
    """Write each source's file, and give its reach. With 0 processes, there is one a core."""
    corpus.mkdir(parents=True, exist_ok=True)
    for sources in filter(None, rounds):
        paths = [corpus / f"{name}.jsonl" for name in sources]
        if (workers := min(processes or os.cpu_count() or 1, len(paths))) == 1:
            yield from map(write_source, paths, sources.values())
            continue
        with ProcessPoolExecutor(workers) as pool:
            yield from pool.map(write_source, paths, sources.values())


def write_source(path: Path, examples: Callable[[], Examples]) -> Reach:
    draft, questions, reached = path.with_suffix(".partial"), 0, 0
    with draft.open("w", encoding="utf8") as file:
        for example in examples():
            questions += 1
            if example:
                reached += 1
                row = with_condition(example).to_dict()
                print(json.dumps(row, separators=(",", ":")), file=file)
    draft.replace(path)
    return Reach(path.stem, questions, reached)


def _if_present(source: Source, data: Path) -> Examples:
    return source.examples(data) if (data / source.needs).exists() else ()


def _files(folder: Path | None, source: str) -> dict[str, list[Path]]:
    """The folder's files by source. A subfolder is a source of its own."""
    if folder and not folder.is_dir():
        raise ValueError(f"There is no folder {folder}.")
    files: dict[str, list[Path]] = {source: []}
    for path in sorted(folder.rglob("*.txt")) if folder else ():
        files.setdefault(source if path.parent == folder else path.parent.name, []).append(path)
    if taken := files.keys() & {*SOURCES, *EDITS, *TWINS, *_MADE}:
        raise ValueError(f"There is a source {min(taken)} already. Rename that folder in {folder}.")
    return files


def _checked(paths: Sequence[Path], data: Path | None = None) -> Examples:
    """With `data`, the files name its passages."""
    named = named_passages(data) if data else None
    for path in paths:
        yield from _read(path, named)


def _read(path: Path, named: Mapping[str, str] | None) -> Examples:
    rejected: list[Rejected] = []
    for result in read_written(path.read_text(encoding="utf8"), named):
        rejected += [result] if isinstance(result, Rejected) else []
        yield None if isinstance(result, Rejected) else result
    if rejected:
        warnings.warn(
            f"Left out {len(rejected)} of the examples from {path}. "
            f"The first is on line {rejected[0].line}: {rejected[0].reason}",
            stacklevel=1,
        )


def _edited(name: str, corpus: Path) -> Examples:
    for example in map(TrainingExample.from_dict, _rows(corpus, _DROP)):
        yield from filter(None, EDITS[name](example))


def _buried(corpus: Path, written: Sequence[str], seed: int) -> Examples:
    """Among real prose, the other data sets' tables, and each other."""
    tabular = [name for name in SOURCES if name not in _REAL]
    own = _passages(corpus, written)
    documents = [passage for passage in own if "\n\n" in passage]
    pools = [_passages(corpus, ("drop", "squad")), _passages(corpus, tabular), own, documents]
    kept = {*documents, *own[::_BURIED_EVERY]}
    rows = (row for row in _rows(corpus, written) if row["passage"] in kept)
    return buried(map(TrainingExample.from_dict, rows), pools, random.Random(seed))


def _unrelated(corpus: Path, written: Sequence[str], seed: int) -> Examples:
    own, real = ([row["question"] for row in _rows(corpus, names)] for names in (written, _REAL))
    passages = _passages(corpus, _REAL) + _passages(corpus, written)[::2]
    return unrelated(own + real[::4], passages, random.Random(seed))


def _on_tables(data: Path | None, corpus: Path, tables: int, seed: int) -> Examples:
    return collection.examples(data, _passages(corpus, ["documents"]), tables, seed)


def _stressed(corpus: Path) -> Examples:
    return several_steps(map(TrainingExample.from_dict, _rows(corpus, ["documents"])))


def _twins(name: str, corpus: Path, seed: int) -> Examples:
    rows = {source: list(_rows(corpus, [source])) for source in ORIGINS}
    return TWINS[name](rows, random.Random(seed))


def _passages(corpus: Path, sources: Iterable[str]) -> list[str]:
    return sorted({row["passage"] for row in _rows(corpus, sources)})


def _rows(corpus: Path, sources: Iterable[str]) -> Iterator[dict[str, Any]]:
    for path in filter(Path.exists, (corpus / f"{name}.jsonl" for name in sources)):
        with path.open(encoding="utf8") as file:
            yield from map(json.loads, file)
