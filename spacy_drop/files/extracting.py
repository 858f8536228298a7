"""Ask the same questions of every file in a folder, and write the answers."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal

from ..formats import SUFFIXES, read_file
from .answering import Answerer
from .documents import COLUMNS, SHOWN, ask_all
from .results import Result
from .resuming import could_have_begun
from .rows import Row
from .running import Job, Summary, format_of, run
from .workbooks import DocumentsWorkbook, check_fits, details_name
from .writers import JsonlWriter, Layout, TableWriter, Writer

ExtractFormat = Literal["xlsx", "csv", "tsv", "jsonl"]

_FORMATS: dict[str, ExtractFormat] = {
    ".xlsx": "xlsx",
    ".csv": "csv",
    ".tsv": "tsv",
    ".jsonl": "jsonl",
}
_QUESTION_FILES = (".txt", ".text", ".md")
_NAMED = 5


def extract_folder(
    folder: Path,
    output: Path,
    questions: Path,
    load: Callable[[], Answerer],
    *,
    model: str = "",
    model_files: Iterable[Path] = (),
    output_format: ExtractFormat | None = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Summary:
    """Write a row for each document and question. `questions` has one on each line."""
    output_format = output_format or format_of(output, _FORMATS)
    asked, layout = _questions(questions), Layout(("document", "question"), COLUMNS, model)
    tables: dict[str, Writer] = {
        "csv": TableWriter(layout, ",", bom=True),
        "tsv": TableWriter(layout, "\t", bom=True),
    }
    files = [
        path
        for path in _files(folder)
        if not path.samefile(questions) and not _is_output(path, output, tables.values())
    ]
    documents = {p.relative_to(folder).as_posix(): p for p in files if p.suffix.lower() in SUFFIXES}
    if not documents:
        raise ValueError(f"{folder} has no file named {', '.join(sorted(SUFFIXES))}.")
    digests = {name: _digest(path) for name, path in documents.items()}

    def rows() -> Iterator[Row]:
        # A file's digest stands for its text, so that resuming need not read any again.
        for number, (name, digest) in enumerate(digests.items(), start=1):
            for question in asked:
                yield Row(number, name, {"document": name, "question": question}, digest, question)

    def answer(left: Iterator[Row], answerer: Answerer) -> Iterator[tuple[Row, Result]]:
        for name, group in groupby(left, lambda row: row.place):
            own = list(group)
            results = ask_all(documents[name], [row.question for row in own], answerer)
            yield from zip(own, results, strict=True)

    total, report = len(documents) * len(asked), None
    if output_format == "xlsx":
        check_fits(total, len(asked))
        report = DocumentsWorkbook(asked, SHOWN)
    inputs = [questions, *documents.values(), *model_files]
    job = Job(inputs, rows, total, answer, [tables.get(output_format, JsonlWriter(layout))], report)
    summary = run(job, output, load, overwrite=overwrite, progress=progress)
    if others := [path.name for path in files if path.suffix.lower() not in SUFFIXES]:
        named = ", ".join(others[:_NAMED]) + (", ..." if others[_NAMED:] else ".")
        summary.notes.append(f"Left out {len(others):,} of the files, for their format: {named}")
    return summary


def _questions(path: Path) -> list[str]:
    if path.suffix.lower() not in _QUESTION_FILES:
        raise ValueError(f"Give the questions in a .txt file, one a line, and not as {path.name}.")
    lines = map(str.strip, read_file(path).text.splitlines())
    return list(dict.fromkeys(filter(None, lines)))


def _files(folder: Path) -> list[Path]:
    """With those of subfolders, but not hidden ones, or the "~$" that Office keeps while open."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}.")
    parts = (path.relative_to(folder).parts for path in folder.rglob("*") if path.is_file())
    shown = [one for one in parts if not any(p.startswith((".", "~$", "__MACOSX")) for p in one)]
    shown.sort(key=lambda one: ([part.casefold() for part in one], one))
    return [folder.joinpath(*one) for one in shown]


def _is_output(path: Path, output: Path, tables: Iterable[Writer]) -> bool:
    """Users put the answers beside the documents, and a later run must not read them as one."""
    named = path.resolve() == output.resolve()
    if path.suffix.lower() not in SUFFIXES:
        return named or path.name.endswith(".details.jsonl")
    if path.with_name(details_name(path)).exists():
        return True
    try:
        begun = named or path.stat().st_size > len("\ufeffdocument".encode())
        return begun and any(could_have_begun(path, table) for table in tables)
    except OSError:
        return False


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""  # Reading it will put the reason in its rows.
