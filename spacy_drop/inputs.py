"""Open users' files and parse their JSON, within limits that bound the time and the memory."""

import gzip
import json
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, cast

MAX_DEPTH = 100
MAX_WHOLE = 500_000_000
"""Bytes of a file that is read into memory. DROP's train split has 60 million."""
_MAX_UNPACKED, _MAX_RATIO = 100_000_000, 100
"""A gzip may expand to the larger of these bytes, and this many times its size."""


def open_bytes(path: Path, *, whole: bool = False) -> IO[bytes]:
    """The contents of a file that may be gzipped. `whole` says that all will be held at once."""
    size, packed = path.stat().st_size, path.suffix.lower() == ".gz"
    if packed:
        limit = max(_MAX_UNPACKED, _MAX_RATIO * size)
        with gzip.open(path) as file:
            size = file.seek(limit + 1)  # unpacks in small blocks, and stops at the end
        if size > limit:
            raise ValueError(f"It expands to more than {limit:,} bytes. Unpack it, or split it.")
    if whole and size > MAX_WHOLE:
        raise ValueError(f"It has more than {MAX_WHOLE:,} bytes. Split it.")
    return cast(IO[bytes], gzip.open(path)) if packed else path.open("rb")


def parse_json(text: str, decimal: Callable[[str], object] = float) -> Any:
    """As `json.loads`, but every failure is a ValueError, and so is deep nesting."""
    too_deep = f"it is nested more than {MAX_DEPTH} deep"
    try:
        value = json.loads(text, parse_float=decimal)
    except RecursionError:
        raise ValueError(too_deep) from None
    except ArithmeticError:
        raise ValueError("a number's exponent is too large") from None
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (parents := [one for one in level if isinstance(one, dict | list)]):
            return value
        level = [c for one in parents for c in (one.values() if isinstance(one, dict) else one)]
    raise ValueError(too_deep)
