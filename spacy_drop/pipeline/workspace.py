"""The one place for what cannot live on a Doc, because it is not plain data.

Each component reads the fields of those before it, and fills its own. `drop_reader` opens a Doc's
workspace and `drop_answer` closes it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

from spacy.tokens import Doc
from torch import Tensor

from ..decomposition.trees import Decomposition
from ..examples import TrainingExample
from ..extensions import record
from ..ml.encoder import PairEncoder
from ..nn.batch import EncodedBatch
from ..nn.classifier import Plan
from ..programs.answers import Options
from .candidates import Candidate, Choice
from .source import Source
from .subanswers import Subanswers
from .weighing import Verdict

T = TypeVar("T")


@dataclass(frozen=True)
class Encoding:
    batch: EncodedBatch
    """Of this one problem."""
    model: PairEncoder
    """For encoding other questions about the same passage."""


@dataclass
class Workspace:
    source: Source
    draft: Verdict | None = None
    """From reading more than `source` now shows."""
    encoding: Encoding | None = None
    choice: Choice | None = None
    options: Options | None = None
    """The two things that the question compares."""
    options_chance: float = 0.0
    decomposition: Decomposition | None = None
    reading: Tensor | None = None
    """(T, 2): the log probability that the answer starts, and ends, at each piece."""
    subanswers: Subanswers | None = None
    candidates: list[Candidate] | None = None


@dataclass
class TrainingBatch:
    """What the components hand on in an update.

    The answer's probability is one product of the program's, the span's and the other leaves'. So
    `plan` and `reading` keep their gradients, and all the heads' gather on `encoded.hidden`.
    """

    encoded: EncodedBatch
    examples: Sequence[TrainingExample]
    plan: Plan | None = None
    reading: Tensor | None = None


_OPEN: WeakKeyDictionary[Doc, Workspace | TrainingBatch] = WeakKeyDictionary()


def attach(doc: Doc, work: Workspace | TrainingBatch) -> None:
    _OPEN[doc] = work


def close(doc: Doc) -> None:
    _OPEN.pop(doc, None)


def workspace_of(doc: Doc, component: str) -> Workspace | None:
    """None if there is nothing to answer."""
    work, results = _OPEN.get(doc), record(doc)
    if isinstance(work, Workspace):
        return work
    if "source" not in results or (results["source"] and not results["source"]["refused"]):
        needed(None, "drop_reader", component)
    return None


def training_batch_of(doc: Doc, component: str) -> TrainingBatch:
    if not isinstance(work := _OPEN.get(doc), TrainingBatch):
        raise ValueError(f"{component} learns together with drop_encoder. Put that before it.")
    return work


def needed(result: T | None, writer: str, component: str) -> T:
    """An earlier component's result, or an error that says what the pipeline lacks."""
    if result is None:
        raise ValueError(
            f"{component} needs the result of {writer}. Add {writer} before it, "
            "or add all the components in order with spacy_drop.add_to(nlp)."
        )
    return result
