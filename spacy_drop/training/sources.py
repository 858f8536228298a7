"""Where the data sets are published, and their download into a folder that `fetch` can read."""

import csv
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

import pooch

_GITHUB = "https://raw.githubusercontent.com"
_TATQA = f"{_GITHUB}/NExTplusplus/TAT-QA/870accc41953dcde885aabeb963d94aabdc0fbc3/dataset_raw"
_FINQA = f"{_GITHUB}/czyssrs/FinQA/0f16e2867befa6840783e58be38c9efb9229d742/dataset"
_HITAB = f"{_GITHUB}/microsoft/HiTab/e04267b2ce641163dfafd907c46afd378a8f40ac/data"
_WTQ = f"{_GITHUB}/ppasupat/WikiTableQuestions/7d455a5a707b96341ef72aff9428749d443d8aa9"
_GSM8K = f"{_GITHUB}/openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c"
_SQUAD = "https://rajpurkar.github.io/SQuAD-explorer/dataset"
RETRIES = 2
_THREADS = 8


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str | None = None
    """Where none is known, the address names a commit, or the file is a zip with its own CRCs."""


DOWNLOADS = {
    "drop.zip": Download("https://ai2-public-datasets.s3.amazonaws.com/drop/drop_dataset.zip"),
    "dev-v1.1.json": Download(
        f"{_SQUAD}/dev-v1.1.json",
        "95aa6a52d5d6a735563366753ca50492a658031da74f301ac5238b03966972c9",
    ),
    "dev-v2.0.json": Download(
        f"{_SQUAD}/dev-v2.0.json",
        "80a5225e94905956a6446d296ca1093975c4d3b3260f1d6c8f68bc2ab77182d8",
    ),
    "tatqa_train.json": Download(f"{_TATQA}/tatqa_dataset_train.json"),
    "tatqa_dev.json": Download(f"{_TATQA}/tatqa_dataset_dev.json"),
    "tatqa_test.json": Download(f"{_TATQA}/tatqa_dataset_test_gold.json"),
    "finqa_train.json": Download(f"{_FINQA}/train.json"),
    "finqa_dev.json": Download(f"{_FINQA}/dev.json"),
    "finqa_test.json": Download(f"{_FINQA}/test.json"),
    "hitab_train.jsonl": Download(f"{_HITAB}/train_samples.jsonl"),
    "hitab_dev.jsonl": Download(f"{_HITAB}/dev_samples.jsonl"),
    "hitab_tables.zip": Download(f"{_HITAB}/tables.zip"),
    "wtq_train.tsv": Download(f"{_WTQ}/data/training.tsv"),
    "gsm8k_train.jsonl": Download(
        f"{_GSM8K}/grade_school_math/data/train.jsonl",
        "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465",
    ),
}
"""By the name that each takes in the folder."""


class FetchError(OSError):
    """The data could not be had, or is not what was expected."""


def download(folder: Path, downloads: Mapping[str, Download]) -> None:
    """Fill `folder` with the files that a user could give as the source."""
    for name, file in downloads.items():
        path = _retrieve(file, folder, name)
        with _unpacking(file):
            if name == "drop.zip":
                pooch.Unzip(extract_dir=".")(str(path), "download", None)
            elif name == "hitab_tables.zip":
                (folder / "hitab_tables.json").write_text(json.dumps(_hitab_tables(path)))
            elif name == "wtq_train.tsv":
                (folder / "wtq_tables.json").write_text(json.dumps(_wtq_tables(path, file.url)))


def _retrieve(file: Download, folder: Path, name: str) -> Path:
    store = pooch.Pooch(folder, "", {name: file.sha256}, {name: file.url}, RETRIES)
    try:
        return Path(store.fetch(name))
    except (OSError, ValueError) as error:
        raise FetchError(
            f"Could not download {file.url}: {error} "
            "Try again, or download it yourself and give its folder as the source."
        ) from error


@contextmanager
def _unpacking(file: Download) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, csv.Error, KeyError, EOFError, ValueError) as error:
        raise FetchError(f"{file.url} did not give an intact file: {error}. Try again.") from error


def _hitab_tables(path: Path) -> dict[str, object]:
    with zipfile.ZipFile(path) as archive:
        return {
            member.stem: json.loads(archive.read(str(member)))
            for member in map(PurePosixPath, archive.namelist())
            if member.match("raw/[!.]*.json")
        }


def _wtq_tables(questions: Path, url: str) -> dict[str, list[list[str]]]:
    """Each table is a file of its own, which the questions name from the repository's root."""
    with questions.open(encoding="utf8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        contexts = sorted({row["context"] for row in rows})

    def table(number: int) -> list[list[str]]:
        source = Download(urljoin(url, f"../{contexts[number]}"))
        path = _retrieve(source, questions.parent, f"wtq-{number}.csv")
        with path.open(encoding="utf8", newline="") as file:
            return list(csv.reader(file, escapechar="\\"))

    with ThreadPoolExecutor(_THREADS) as pool:
        return dict(zip(contexts, pool.map(table, range(len(contexts))), strict=True))
