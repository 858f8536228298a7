"""Makes long reports out of short documents, and times questions about them."""

import random
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from ..datasets import Item
from .speed import WARMING, peak_megabytes

QUESTIONS = 10
_BREAK = "\n\n"


@dataclass(frozen=True)
class Report:
    page: str
    text: str
    """The page among other passages."""
    items: Sequence[Item]
    """The questions about the page."""

    @property
    def questions(self) -> list[str]:
        """`QUESTIONS` of them. Where the page has fewer, they come round again."""
        return [item.question for item in islice(cycle(self.items), QUESTIONS)]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def reports(items: Iterable[Item], filler: Iterable[Item], length: int) -> list[Report]:
    """Each passage of `items` at a random place in up to `length` characters of `filler`'s."""
    by_page = defaultdict(list)
    for item in items:
        by_page[item.passage].append(item)
    others, rng = sorted({item.passage for item in filler}), random.Random(0)

    def around(page: str) -> str:
        parts, size = [], len(page)
        for other in rng.sample(others, len(others)):
            if (size := size + len(other) + len(_BREAK)) > length:
                break
            parts += [other] * (other != page)
        parts.insert(rng.randint(0, len(parts)), page)
        return _BREAK.join(parts)

    return [Report(page, around(page), own) for page, own in by_page.items()]


def time_asking(model: str, asked: Sequence[tuple[str, Sequence[str]]]) -> Cost:
    """The mean time of `ask` on each text with its questions, once the pipeline is loaded."""
    import spacy

    from ..api import answered, ask

    nlp = spacy.load(model)
    list(answered(nlp, WARMING * 8))
    started = time.perf_counter()
    for text, questions in asked:
        ask(nlp, text, questions)
    return Cost((time.perf_counter() - started) / len(asked), peak_megabytes())
