"""Write the data folder, from the publishers' downloads or a local folder."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .sources import DOWNLOADS, Download, FetchError, download
from .splits import read_ids, split

TUNE_IDS = Path("assets/tune_passages.txt")


def fetch(
    target: Path,
    *,
    source: Path | None = None,
    tune_ids: Path = TUNE_IDS,
    downloads: Mapping[str, Download] = DOWNLOADS,
) -> None:
    """Write the files that can be had into `target`, once every input has been checked.

    With no `source` all are downloaded. A `source` folder must have DROP. Without `drop_tune`,
    DROP's tune split is the dev passages listed in the file `tune_ids`.
    """
    if source is None:
        read_ids(tune_ids)  # Fail before the download rather than after it.
        with TemporaryDirectory() as scratch:
            download(Path(scratch), downloads)
            files = _split(Path(scratch), tune_ids, "The downloads")
    elif source.is_dir():
        files = _split(source, tune_ids, f"The files in {source}")
    else:
        raise FetchError(f"The source {source} is not a folder. Give one that holds DROP's files.")
    _write(files, target)


def _split(folder: Path, tune_ids: Path, origin: str) -> dict[str, Any]:
    try:
        return split(folder, tune_ids)
    except (FetchError, ValueError) as error:
        raise FetchError(f"{origin} cannot be used. {error}") from error


def _write(files: dict[str, Any], target: Path) -> None:
    try:
        target.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (target / name).write_bytes(_serialised(name, data).encode())
    except OSError as error:
        raise FetchError(f"Cannot write to {target}: {error}") from error


def _serialised(name: str, data: Any) -> str:
    if name.endswith(".jsonl"):
        return "".join(json.dumps(record) + "\n" for record in data)
    return data if isinstance(data, str) else json.dumps(data)
