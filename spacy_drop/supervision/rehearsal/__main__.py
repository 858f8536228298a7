"""Draws the sample from a folder of written examples."""

import random
import re
import sys
from itertools import accumulate
from pathlib import Path

from ..written import Rejected, read_written
from . import SAMPLE

_FORMS = {r"^P <<<\n(?:.*\n)*?>>>\n(?:Q .*\n)+": 230_000, r"^P (?!<<<).*\n(?:Q .*\n)+": 130_000}
"""Documents and short passages with their questions, and how many characters of each to keep."""


def main(folder: Path) -> None:
    text = "\n".join(path.read_text(encoding="utf8") for path in sorted(folder.rglob("*.txt")))
    kept = []
    for form, budget in _FORMS.items():
        blocks = re.findall(form, text, re.MULTILINE)
        random.Random(0).shuffle(blocks)
        kept += blocks[: sum(size <= budget for size in accumulate(map(len, blocks)))]
    sound = [b for b in kept if not any(isinstance(one, Rejected) for one in read_written(b))]
    SAMPLE.write_text("\n".join(sound), encoding="utf8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
