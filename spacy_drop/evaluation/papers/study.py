"""What the tables are measured on, and where to get what is absent."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import spacy
from spacy.language import Language

from ...datasets import Item, read_items

T = TypeVar("T")
_SOURCES = {
    "nmn_subset_test": "the test set of Gupta et al. 2020 (https://github.com/nitishgupta/nmn-drop)"
    ", in DROP's layout with a `type` on each question",
    "module_outputs": "the annotations of Subramanian et al. 2020 "
    "(https://github.com/allenai/faithful-nmn), in DROP's layout with `module_outputs` on each "
    "question: a list of {module, spans}, by character",
}


class MissingData(Exception):
    """A table cannot be made. The message says how to get what it needs."""


@dataclass(frozen=True)
class Study:
    output: Path
    model: str
    work: Path
    """The workflow's folder, with `data` and `corpus`."""
    data: Path | None
    """The folder of the files that `fetch` does not get."""
    assets: Path
    config: Path
    steps: int
    larger_encoder: str
    limit: int = 0
    gpu: int = -1
    processes: int = 1

    @cached_property
    def nlp(self) -> Language:
        """With no threshold, since the papers answer every question."""
        return spacy.load(self.model, config={"components.drop_answer.threshold": 0.0})

    def sample(self, items: Sequence[T], at_most: int = 0) -> list[T]:
        """A fixed sample within `limit` and `at_most`, in order. 0 is no bound."""
        size = min(len(items), self.limit or len(items), at_most or len(items))
        return [items[i] for i in sorted(random.Random(0).sample(range(len(items)), size))]

    def split(self, name: str) -> list[Item]:
        path = self.work / "data" / f"{name}.json"
        if not path.is_file():
            raise MissingData(f"{path} is absent. Run `spacy project run fetch`.")
        return read_items(path)

    def corpus(self) -> Path:
        folder = self.work / "corpus"
        if not any(folder.glob("*.jsonl")):
            raise MissingData(
                f"{folder} has no examples. Run the project's `fetch`, `convert` and `generate`."
            )
        return folder

    def asset(self, name: str) -> Path:
        if not (path := self.assets / name).is_file():
            raise MissingData(f"{path} is absent. Give --assets the `assets` folder of a checkout.")
        return path

    def extra(self, name: str) -> Path:
        for suffix in (".json", ".json.gz"):
            if self.data and (path := self.data / f"{name}{suffix}").is_file():
                return path
        raise MissingData(
            f"it needs {name}.json or {name}.json.gz in the folder given as --data (vars.data). "
            f"That is {_SOURCES[name]}."
        )
