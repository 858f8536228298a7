"""Gather the train, tune, dev and SQuAD files, from the official downloads or a local folder."""

import http.client
import json
import shutil
import urllib.request
import warnings
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy_drop.datasets import read_items, read_json

DROP_URL = "https://ai2-public-datasets.s3.amazonaws.com/drop/drop_dataset.zip"
SQUAD_URL = "https://rajpurkar.github.io/SQuAD-explorer/dataset/dev-v1.1.json"
TUNE_IDS = Path("assets/tune_passages.txt")

_TIMEOUT_SECONDS = 60
_ARCHIVE_FOLDER = "drop_dataset"
_OFFICIAL_TRAIN = "drop_dataset_train"
_OFFICIAL_DEV = "drop_dataset_dev"
_OFFICIAL_SQUAD = "dev-v1.1"

_Json = dict[str, Any]


class FetchError(OSError):
    """The data could not be had, or is not what was expected."""


def fetch(
    target: Path,
    *,
    source: Path | None = None,
    tune_ids: Path = TUNE_IDS,
    drop_url: str = DROP_URL,
    squad_url: str = SQUAD_URL,
) -> None:
    """Write `train.json`, `tune.json`, `dev.json` and `squad.json` into `target`.

    With no `source` the official files are downloaded. A `source` folder holds either the unpacked
    DROP archive, or `drop_train` and `drop_dev`; and optionally `drop_train_inferred`, `drop_tune`
    and `squad_half`, each as `.json` or `.json.gz`. Without `drop_tune`, the tune split is the dev
    passages listed in the file `tune_ids`. Nothing is written until every input has been checked.
    """
    if source is None:
        splits = _downloaded_splits(drop_url, squad_url, tune_ids)
    else:
        splits = _local_splits(source, tune_ids)
    _write(splits, target)


def _downloaded_splits(drop_url: str, squad_url: str, tune_ids: Path) -> dict[str, _Json]:
    _read_ids(tune_ids)  # Fail before the download rather than after it.
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _download(drop_url, folder / "drop.zip")
        _unpack(folder / "drop.zip", drop_url)
        _download(squad_url, folder / f"{_OFFICIAL_SQUAD}.json")
        try:
            return _local_splits(folder, tune_ids)
        except FetchError as error:
            raise FetchError(
                f"The downloads from {drop_url} and {squad_url} cannot be used. {error}"
            ) from error


def _download(url: str, path: Path) -> None:
    advice = "Try again, or download it yourself and give its folder as the source."
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as reply, path.open("wb") as out:
            shutil.copyfileobj(reply, out)
            promised = int(reply.headers.get("Content-Length", 0))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise FetchError(f"Could not download {url}: {error}. {advice}") from error
    # Reading in blocks raises nothing when the server hangs up early.
    if (size := path.stat().st_size) < promised:
        raise FetchError(f"The download of {url} stopped at {size} of {promised} bytes. {advice}")


def _unpack(path: Path, url: str) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            for name in (_OFFICIAL_TRAIN, _OFFICIAL_DEV):
                archive.extract(f"{_ARCHIVE_FOLDER}/{name}.json", path.parent)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError) as error:
        raise FetchError(
            f"{url} did not give an intact DROP archive: {error}. Check the URL and try again."
        ) from error


def _local_splits(folder: Path, tune_ids: Path) -> dict[str, _Json]:
    if not folder.is_dir():
        raise FetchError(f"The source {folder} is not a folder. Give one that holds DROP's files.")
    train = _required(folder, "drop_train", _OFFICIAL_TRAIN)
    dev = _required(folder, "drop_dev", _OFFICIAL_DEV)
    if inferred := _find(folder, "drop_train_inferred"):
        train = _merged(train, _load(inferred))
    tune_path = _find(folder, "drop_tune")
    tune = _load(tune_path) if tune_path else _listed(dev, tune_ids)
    return {"train": train, "tune": tune, "dev": dev, "squad": _squad(folder)}


def _required(folder: Path, name: str, official_name: str) -> _Json:
    path = _find(folder, name, official_name, f"{_ARCHIVE_FOLDER}/{official_name}")
    if path is None:
        raise FetchError(f"{folder} needs {name}.json, {name}.json.gz or {official_name}.json.")
    return _load(path)


def _squad(folder: Path) -> _Json:
    if half := _find(folder, "squad_half"):
        return _load(half, squad=True)
    if whole := _find(folder, _OFFICIAL_SQUAD):
        data = _load(whole, squad=True)
        return data | {"data": data["data"][::2]}
    return {"data": [], "version": "1.1"}


def _find(folder: Path, *names: str) -> Path | None:
    paths = (folder / f"{name}{suffix}" for name in names for suffix in (".json", ".json.gz"))
    return next(filter(Path.is_file, paths), None)


def _load(path: Path, *, squad: bool = False) -> _Json:
    """The file's JSON, once it is known to hold questions in the expected layout."""
    try:
        has_questions = bool(read_items(path))
    except ValueError as error:
        raise FetchError(str(error)) from error
    data: _Json = read_json(path)
    if not has_questions or isinstance(data.get("data"), list) != squad:
        raise FetchError(f"{path} holds no {'SQuAD' if squad else 'DROP'} questions.")
    return data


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
    ids = _read_ids(tune_ids)
    tune = {passage_id: dev[passage_id] for passage_id in ids if passage_id in dev}
    if not tune:
        raise FetchError(
            f"None of the {len(ids)} passage ids in {tune_ids} is in the dev split. "
            f"List ids such as {next(iter(dev))!r}, one a line."
        )
    if missing := [passage_id for passage_id in ids if passage_id not in dev]:
        warnings.warn(f"The dev split lacks these tune passages: {missing}", stacklevel=1)
    return tune


def _read_ids(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8").split()
    except (OSError, UnicodeDecodeError) as error:
        raise FetchError(f"Cannot read the list of tune passages, {path}: {error}") from error


def _write(splits: dict[str, _Json], target: Path) -> None:
    try:
        target.mkdir(parents=True, exist_ok=True)
        # Staged inside the target, because a rename is atomic only within one file system.
        with TemporaryDirectory(dir=target, prefix=".fetch-") as scratch:
            staged = {Path(scratch, f"{name}.json"): data for name, data in splits.items()}
            for path, data in staged.items():
                path.write_text(json.dumps(data), encoding="utf-8")
            for path in staged:
                path.replace(target / path.name)
    except OSError as error:
        raise FetchError(f"Cannot write to {target}: {error}") from error
