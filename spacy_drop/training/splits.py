"""Divide each data set into the files of the data folder, in its publisher's layout."""

import hashlib
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..datasets import read_items, read_json, read_text
from .sources import FetchError

FILES = (
    *("train.json", "tune.json", "dev.json", "squad.json", "squad2.json"),
    *("tatqa_train.json", "tatqa_tune.json", "tatqa_test.json"),
    *("finqa_train.json", "finqa_tune.json", "finqa_test.json"),
    *("hitab_train.jsonl", "hitab_tune.jsonl", "hitab_tables.json"),
    *("wtq_train.tsv", "wtq_tables.json", "gsm8k_train.jsonl", "gsm8k_tune.jsonl"),
    *("prose.jsonl", "document_cases.jsonl"),
)
"""All that a data folder can hold."""
_COPIED = (
    *("tatqa_test.json", "finqa_test.json", "hitab_tables.json", "wtq_tables.json"),
    *("prose.jsonl", "document_cases.jsonl"),
)
_TUNE_QUESTIONS = 300
_TATQA_DEV_TABLES_TRAINED = 200

_Json = dict[str, Any]


@dataclass(frozen=True)
class _Source:
    folder: Path

    def find(self, *names: str) -> Path | None:
        paths = (self.folder / f"{name}{suffix}" for name in names for suffix in ("", ".gz"))
        return next(filter(Path.is_file, paths), None)

    def records(self, name: str, field: str) -> list[_Json]:
        """A list of objects that all have `field`. Empty if there is no such file."""
        data = read_json(path) if (path := self.find(name)) else []
        if not isinstance(data, list) or not all(isinstance(r, dict) and field in r for r in data):
            raise FetchError(f"{path} is not a list of objects with the field {field!r}.")
        return data

    def questions(self, *names: str, squad: bool = False) -> _Json | None:
        """A DROP or SQuAD file, once it is known to hold questions in that layout."""
        if not (path := self.find(*names)):
            return None
        has_questions, data = bool(read_items(path)), read_json(path)
        if not has_questions or isinstance(data.get("data"), list) != squad:
            raise FetchError(f"{path} holds no {'SQuAD' if squad else 'DROP'} questions.")
        return dict(data)


def split(folder: Path, tune_ids: Path) -> dict[str, Any]:
    """The contents of each file that can be made from what `folder` has."""
    source = _Source(folder)
    files = _drop(source, tune_ids) | _squad(source) | _tables(source)
    problems = source.records("gsm8k_train.jsonl", "question")
    files["gsm8k_train.jsonl"], files["gsm8k_tune.jsonl"] = _held_out(
        [], problems, lambda record: record["question"]
    )
    files |= {name: read_json(path) for name in _COPIED if (path := source.find(name))}
    if path := source.find("wtq_train.tsv"):
        files["wtq_train.tsv"] = read_text(path)
    return {name: data for name, data in files.items() if data}


def read_ids(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8").split()
    except (OSError, UnicodeDecodeError) as error:
        raise FetchError(f"Cannot read the list of tune passages, {path}: {error}") from error


def _drop(source: _Source, tune_ids: Path) -> dict[str, Any]:
    def required(part: str) -> _Json:
        official = f"drop_dataset_{part}.json"
        if data := source.questions(f"drop_{part}.json", official, f"drop_dataset/{official}"):
            return data
        raise FetchError(
            f"{source.folder} needs drop_{part}.json, drop_{part}.json.gz or {official}."
        )

    train, dev = required("train"), required("dev")
    return {
        "train.json": _merged(train, source.questions("drop_train_inferred.json") or {}),
        "tune.json": source.questions("drop_tune.json") or _listed(dev, tune_ids),
        "dev.json": dev,
    }


def _squad(source: _Source) -> dict[str, Any]:
    """Every other article of version 1.1, and those of version 2.0 that are among them."""
    if not (first := source.questions("squad_half.json", squad=True)):
        whole = source.questions("dev-v1.1.json", squad=True) or {"data": [], "version": "1.1"}
        first = whole | {"data": whole["data"][::2]}
    second = source.questions("squad2_half.json", squad=True)
    if not second and (both := source.questions("dev-v2.0.json", squad=True)):
        titles = {article["title"] for article in first["data"]}
        second = both | {"data": [a for a in both["data"] if a["title"] in titles]}
    return {"squad.json": first, "squad2.json": second}


def _tables(source: _Source) -> dict[str, Any]:
    def train_and_dev(name: str, field: str) -> tuple[list[_Json], list[_Json]]:
        return source.records(name.format("train"), field), source.records(
            name.format("dev"), field
        )

    files: dict[str, Any] = {}
    train, dev = train_and_dev("tatqa_{}.json", "questions")
    files["tatqa_train.json"] = train + dev[:_TATQA_DEV_TABLES_TRAINED]
    files["tatqa_tune.json"] = dev[_TATQA_DEV_TABLES_TRAINED:]
    # An id is the page's name, a dash and the question's number.
    files["finqa_train.json"], files["finqa_tune.json"] = _held_out(
        *train_and_dev("finqa_{}.json", "id"), lambda record: record["id"].rpartition("-")[0]
    )
    files["hitab_train.jsonl"], files["hitab_tune.jsonl"] = _held_out(
        *train_and_dev("hitab_{}.jsonl", "table_id"), lambda record: record["table_id"]
    )
    return files


def _held_out(
    train: Sequence[_Json], dev: Sequence[_Json], group: Callable[[_Json], str]
) -> tuple[list[_Json], list[_Json]]:
    """Train and tune. Tune is whole groups of `dev`, by a hash, so that order does not matter."""
    sizes = Counter(map(group, dev))
    held, left = set(), min(_TUNE_QUESTIONS, len(dev) // 2)
    for name in sorted(sizes, key=lambda name: hashlib.sha256(name.encode()).digest()):
        if left > 0:
            held.add(name)
            left -= sizes[name]
    return [r for r in (*train, *dev) if group(r) not in held], [r for r in dev if group(r) in held]


def _merged(train: _Json, extra: _Json) -> _Json:
    """Both sets of questions: the two files share passages, so a plain update would lose some."""
    merged = dict(train)
    for passage_id, entry in extra.items():
        known = train[passage_id]["qa_pairs"] if passage_id in train else []
        seen = {record["query_id"] for record in known}
        added = [record for record in entry["qa_pairs"] if record["query_id"] not in seen]
        merged[passage_id] = entry | {"qa_pairs": known + added}
    return merged


def _listed(dev: _Json, tune_ids: Path) -> _Json:
    ids = read_ids(tune_ids)
    tune = {passage_id: dev[passage_id] for passage_id in ids if passage_id in dev}
    if not tune:
        raise FetchError(
            f"None of the {len(ids)} passage ids in {tune_ids} is in the dev split. "
            f"List ids such as {next(iter(dev))!r}, one a line."
        )
    if missing := [passage_id for passage_id in ids if passage_id not in dev]:
        warnings.warn(f"The dev split lacks these tune passages: {missing}", stacklevel=1)
    return tune
