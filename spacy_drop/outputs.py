"""The one rule for what a command writes: it replaces nothing unasked, and never its input."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

_TEMPORARY = ".spacy-drop-"
"""Begins the names of locks and drafts, which a killed run leaves behind."""


@dataclass(frozen=True)
class Claim:
    """The right to write in a folder, under the rule."""

    folder: Path
    inputs: tuple[Path, ...]
    overwrite: bool

    def check(self, names: Iterable[str]) -> None:
        present = [path for name in names if (path := self.folder / name).exists()]
        for path in present:
            for source in self.inputs:
                if _within(path, source) or _within(source, path):
                    raise ValueError(
                        f"Writing {path} would overwrite the input {source}. Choose another output."
                    )
        if present and not self.overwrite:
            raise taken(present[0])

    def remove(self, names: Sequence[str]) -> None:
        self.check(names)
        for path in (self.folder / name for name in names):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)

    @contextmanager
    def drafting(self, stale: Iterable[str] = ()) -> Iterator[Path]:
        """A folder to write in. If all goes well its entries move into place, and `stale` goes."""
        # Inside the target, because a rename is atomic only within one file system.
        with TemporaryDirectory(dir=self.folder, prefix=_TEMPORARY) as scratch:
            yield Path(scratch)
            names = entries(Path(scratch))
            self.remove([*names, *stale])
            for name in names:
                Path(scratch, name).replace(self.folder / name)


@contextmanager
def claim(
    folder: Path, names: Sequence[str], *, inputs: Iterable[Path | None], overwrite: bool
) -> Iterator[Claim]:
    """Check that `names` may be written in `folder`, and keep other runs from doing so meanwhile.

    A command that resumes gives `overwrite=True`, and checks that what it finds is its own.
    """
    claimed = Claim(folder, tuple(path for path in inputs if path and path.exists()), overwrite)
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Choose another output.")
    with _made(folder), _locked(folder / names[0]):
        claimed.check(names)
        yield claimed


def real_file(path: Path) -> Path:
    """Where writing to `path` puts the bytes, so that two names for one file share a lock."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} must be a file, not a folder, pipe or device.")
    return path.resolve() if path.is_symlink() else path


def entries(folder: Path) -> list[str]:
    """The names in a folder that may be absent, without our locks and drafts."""
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(path.name for path in paths if not path.name.startswith(_TEMPORARY))


def taken(path: Path, reason: str = " already") -> ValueError:
    return ValueError(
        f"{path} exists{reason}. Choose another output, or give --overwrite to replace it."
    )


def _within(path: Path, other: Path) -> bool:
    """By identity and not by name, so through links and in any letter case."""
    real = path.resolve()
    return any(place.samefile(other) for place in (real, *real.parents))


@contextmanager
def _made(folder: Path) -> Iterator[None]:
    new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        if new:
            with suppress(OSError):  # It is not empty, and holds what a later run resumes.
                folder.rmdir()
        raise


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system frees the lock of a run that is killed."""
    file = path.with_name(f"{_TEMPORARY}{path.name}.lock")
    try:
        held = FileLock(file).acquire(blocking=False)
    except Timeout:
        raise OSError(
            f"Another run is writing {path}. Let it end, or choose another output."
        ) from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # On Windows it is removed only on release.
                file.unlink()
