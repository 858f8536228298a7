"""The sources of training examples that `convert` makes from the data folder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from ..examples import TrainingExample
from . import drop, reports, squad
from .tabular import hitab, wtq
from .word_problems import steps, workings

Examples = Iterable[TrainingExample | None]
"""None stands for a question whose answer no program reaches."""


@dataclass(frozen=True)
class Source:
    examples: Callable[[Path], Examples]
    """Takes the data folder. It runs in another process, so it cannot be a lambda."""
    needs: str
    """A file of the data folder. Without it, the source is empty."""


# The slowest come first, so that the processes end together.
SOURCES = {
    "football": Source(drop.football_examples, "train.json"),
    "drop": Source(drop.other_examples, "train.json"),
    "finqa": Source(reports.finqa_examples, "finqa_train.json"),
    "tatqa": Source(reports.tatqa_examples, "tatqa_train.json"),
    "wtq": Source(wtq.examples, "wtq_train.tsv"),
    "hitab": Source(hitab.examples, "hitab_train.jsonl"),
    "gsm8k": Source(workings.examples, "gsm8k_train.jsonl"),
    "gsm8k_steps": Source(steps.examples, "gsm8k_train.jsonl"),
    "squad2": Source(squad.unanswerable_examples, "squad2.json"),
    "squad": Source(squad.examples, "squad.json"),
}
"""By the name that a config's `mix` uses."""
