"""`python -m spacy_drop.supervision.written FILE...` lists the questions that do not check out."""

import sys
from pathlib import Path

from . import Rejected, read_written


def main(names: list[str]) -> int:
    failures = 0
    for name in names:
        results = list(read_written(Path(name).read_text(encoding="utf8")))
        rejected = [result for result in results if isinstance(result, Rejected)]
        for one in rejected:
            print(f"{name}:{one.line}: {one.reason}")
        print(f"{name}: {len(results) - len(rejected)} of {len(results)} questions check out")
        failures += len(rejected)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
