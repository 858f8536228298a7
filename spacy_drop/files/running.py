"""Write rows with their answers, carrying on from where an earlier run stopped."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Protocol, TypeVar

from tqdm import tqdm

from ..outputs import claim, real_file
from .answering import Answerer
from .results import Result
from .resuming import Finished, could_have_begun, finished_rows, not_ours
from .rows import Row
from .writers import Writer

Format = TypeVar("Format")


class Report(Protocol):
    """A format that cannot be appended to. It is made at the end, from a JSONL file of details."""

    def details_name(self, output: Path) -> str: ...

    def render(self, finished: Iterable[Finished]) -> bytes: ...

    def loses_nothing(self, old: bytes, new: bytes) -> bool:
        """Whether all that an existing file holds would be written again."""
        ...


@dataclass(frozen=True)
class Job:
    inputs: Sequence[Path]
    rows: Callable[[], Iterator[Row]]
    total: int
    answer: Callable[[Iterator[Row], Answerer], Iterator[tuple[Row, Result]]]
    writers: Sequence[Writer]
    """The first starts an output. The others finish what an earlier version started."""
    report: Report | None = None


@dataclass
class Summary:
    """The whole output in figures, with what earlier runs wrote."""

    details: Path
    """The file that is written row by row: the output itself, unless that is a `Report`."""
    answer_column: str
    answered: int = 0
    declined: int = 0
    failed: int = 0
    kept: int = 0
    """How many of those rows an earlier run wrote."""
    first_error: str | None = None
    notes: list[str] = field(default_factory=list)

    def count(self, result: Result) -> None:
        if result["error"]:
            self.failed += 1
            self.first_error = self.first_error or result["error"]
        elif result["declined"]:
            self.declined += 1
        else:
            self.answered += 1


def run(
    job: Job, output: Path, load: Callable[[], Answerer], *, overwrite: bool, progress: bool
) -> Summary:
    """`load` is slow, so it is called only once the output is checked, and if rows are left."""
    output, report = real_file(output), job.report
    details = output.with_name(report.details_name(output)) if report else output
    names = [details.name, output.name]
    with claim(output.parent, names, inputs=job.inputs, overwrite=True) as claimed:
        writer = next((w for w in job.writers if could_have_begun(details, w)), job.writers[0])

        def finished() -> Iterator[Finished]:
            return finished_rows(details, job.rows(), writer)

        summary, end = Summary(details, writer.layout.names["answer"]), 0
        checked = _states(output, details)
        if not overwrite:
            for done in finished():
                summary.count(done.results)
                summary.kept, end = summary.kept + 1, done.end
            if report and output.exists():
                old = output.read_bytes()
                if not report.loses_nothing(old, report.render(finished())):
                    raise not_ours(output, f"it has what {details.name} does not")
        if summary.kept < job.total:
            answered = job.answer(islice(job.rows(), summary.kept, None), load())
            _check_unchanged(checked)
            if report:
                output.unlink(missing_ok=True)
            writer = writer if end else job.writers[0]
            bar = tqdm(total=job.total, initial=summary.kept, unit="row", disable=not progress)
            with bar, _opened_at(details, end) as file:
                _append(file, b"" if end else writer.header())
                for row, result in answered:
                    _append(file, writer.lead(row) + writer.results(result))
                    summary.count(result)
                    bar.update()
            checked = {output: None}
        if report:
            with claimed.drafting() as draft:
                (draft / output.name).write_bytes(report.render(finished()))
                _check_unchanged(checked)
    return summary


def format_of(output: Path, formats: Mapping[str, Format]) -> Format:
    if output.suffix.lower() not in formats:
        raise ValueError(
            f"{output} is not named {', '.join(formats)}. Rename it, or give --format."
        )
    return formats[output.suffix.lower()]


def _states(*paths: Path) -> dict[Path, tuple[int, int] | None]:
    return {p: (p.stat().st_size, p.stat().st_mtime_ns) if p.exists() else None for p in paths}


def _check_unchanged(checked: Mapping[Path, object]) -> None:
    """The lock keeps out our own runs, but not other programs."""
    for path, state in _states(*checked).items():
        if state != checked[path]:
            raise _interference(path)


def _opened_at(path: Path, end: int) -> BinaryIO:
    file = path.open("r+b" if end else "wb")
    file.truncate(end)
    file.seek(end)
    return file


def _append(file: BinaryIO, data: bytes) -> None:
    if os.fstat(file.fileno()).st_size != file.tell():
        raise _interference(file.name)
    file.write(data)
    file.flush()


def _interference(path: object) -> OSError:
    return OSError(f"Something else is writing to {path}. Let it end, and run this again.")
