"""`drop_encoder`: the one transformer, which the other components listen to."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..extensions import write
from ..ml import heads  # noqa: F401  (registers the architectures)
from ..ml.base import fingerprint, save_base
from ..ml.encoder import Encoded, PairEncoder
from ..ml.listener import EncoderListener
from ..nn.relevance import relevance_loss
from ..nn.sheet import Sheet
from ..programs.lessons import Lesson
from ..text.case import Case
from .source import Source, needed
from .storage import Stored, load_weights, save_weights

LESSON = "spacy_drop_lesson"
"""The key of `Lesson.to_dict()` in a reference Doc's `user_data`."""
_RELEVANCE_LOSS = 0.15
_BASE = "base"
_DOCS_AT_ONCE, _TOKENS_AT_ONCE = 8, 8000
"""Whatever the pipeline's batch size, since activations take 4 kB a token."""


class _Activations(WeakKeyDictionary[Doc, Encoded]):
    """Kept beside the Docs and never on them. A copy of the pipeline starts with none."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()


@dataclass(frozen=True)
class _Update:
    """A training batch whose backward pass is still to come."""

    docs: list[Doc]
    sheet: Sheet
    backprop: Callable[[Sequence[Tensor]], None]


class DropEncoder(Stored, TrainablePipe):
    model: PairEncoder

    def __init__(self, nlp: Language, name: str, model: PairEncoder) -> None:
        super().__init__(nlp.vocab, model, name)
        self.listener_map: dict[str, list[EncoderListener]] = {}
        self._activations = _Activations()
        self._update: _Update | None = None

    @property
    def listeners(self) -> list[EncoderListener]:
        return [listener for group in self.listener_map.values() for listener in group]

    @property
    def listening_components(self) -> list[str]:
        return list(self.listener_map)

    def add_listener(self, listener: EncoderListener, component_name: str) -> None:
        listener.linked = self
        self.listener_map.setdefault(component_name, []).append(listener)

    def remove_listener(self, listener: EncoderListener, component_name: str) -> bool:
        return self.listener_map.pop(component_name, None) is not None

    def find_listeners(self, component: Any) -> None:
        if isinstance(model := getattr(component, "model", None), Model):
            for node in model.walk():
                if isinstance(node, EncoderListener):
                    self.add_listener(node, component.name)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # A batch is started before the last is handed on, to be encoded while the heads read that.
        started: deque[tuple[list[Doc], Callable[[], list[Encoded | None]]]] = deque()
        for docs in chain(_batches(stream, min(batch_size, _DOCS_AT_ONCE)), [[]]):
            with self._handling_errors(docs):
                started.append((docs, self._start(docs)))
            while len(started) > (len(docs) > 1):
                ready, wait = started.popleft()
                with self._handling_errors(ready):
                    self.set_annotations(ready, wait())
                    yield from ready

    @contextmanager
    def _handling_errors(self, docs: list[Doc]) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.get_error_handler()(self.name, self, docs, error)

    def predict(self, docs: Iterable[Doc]) -> list[Encoded | None]:
        return self._start(docs)()

    def _start(self, docs: Iterable[Doc]) -> Callable[[], list[Encoded | None]]:
        sources = [Source.of(doc, self.name) for doc in docs]
        wait = self.model.start_reading([source.case for source in sources if source])

        def finish() -> list[Encoded | None]:
            encoded = iter(wait())
            return [next(encoded) if source else None for source in sources]

        return finish

    def set_annotations(self, docs: Iterable[Doc], scores: list[Encoded | None]) -> None:
        for doc, encoded in zip(docs, scores, strict=True):
            if encoded:
                self._activations[doc] = encoded
                write(doc, encoded=True)

    def sheet(self, docs: Sequence[Doc], is_train: bool) -> Sheet:
        """The encoding of Docs that each have a question."""
        if is_train and self._update and list(docs) == self._update.docs:
            return self._update.sheet
        if is_train:  # this component is frozen
            return _sheet(self.model.predict(self._cases(docs)))
        for doc in docs:
            needed(doc, "encoded", "This component")
        absent = [doc for doc in docs if doc not in self._activations]
        self.set_annotations(absent, self.predict(absent))
        return _sheet([self._activations[doc] for doc in docs])

    def encode(self, cases: Sequence[Case]) -> Sheet:
        """For cases that are no Doc's, such as subquestions."""
        return _sheet(self.model.read(cases))

    def release(self, docs: Iterable[Doc], listener: str) -> None:
        """Free the activations once the last listener has read them."""
        if self.listening_components[-1:] == [listener]:
            for doc in docs:
                self._activations.pop(doc, None)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Encode a batch. The listeners' gradients gather on it, and are sent back once, later."""
        self.backward()
        examples = list(examples)
        docs = [example.predicted for example in examples]
        encoded, backprop = self.model.begin_update(self._cases(docs))
        sheet = _sheet(encoded)
        self._update = _Update(docs, sheet, backprop)
        sheet.hidden.requires_grad_()
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self._learn(sheet, lessons_of(examples))
        return losses

    def _learn(self, sheet: Sheet, lessons: Sequence[Lesson]) -> float:
        """The encoder's own loss, on which sentences hold evidence."""
        relevance, loss = self.model.network.trained.relevance, sheet.hidden.new_zeros(())
        for hidden, layout, lesson in zip(sheet.unpadded, sheet.layouts, lessons, strict=True):
            loss = loss + relevance_loss(relevance(hidden, layout), layout, lesson)
        if loss.requires_grad:
            (_RELEVANCE_LOSS * loss / len(lessons)).backward(retain_graph=True)
        return loss.item()

    def finish_update(self, sgd: Optimizer) -> None:
        self.backward()
        self.model.finish_update(sgd)

    def backward(self) -> None:
        """Send the listeners' gradients back through the encoder, if there are any yet."""
        if self._update and (gradient := self._update.sheet.hidden.grad) is not None:
            layouts = self._update.sheet.layouts
            self._update.backprop([gradient[b, : len(layout)] for b, layout in enumerate(layouts)])
            self._update = None

    def _cases(self, docs: Iterable[Doc]) -> list[Case]:
        sources = [Source.of(doc, self.name) for doc in docs]
        if not all(sources):
            raise ValueError(
                "Every training example needs a question and a passage within the limits."
            )
        return [source.case for source in sources if source]

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.load()
        self.cfg = {"fingerprint": fingerprint(self.model.network.base)}

    def save(self, folder: Path, exclude: Iterable[str]) -> None:
        """Exclude "base" to write only what was trained."""
        save_weights(self.model.network.trained, folder)
        if _BASE not in exclude:
            save_base(self.model.windower.tokenizer, self.model.network.base, folder / _BASE)

    def restore(self, folder: Path) -> None:
        self.model.load(folder / _BASE if (folder / _BASE).is_dir() else None)
        if fingerprint(self.model.network.base) != self.cfg["fingerprint"]:
            raise ValueError(
                f"The weights of {self.model.base_name} are not those that this pipeline was "
                "trained on. Delete it from the Hugging Face cache so that it is fetched again, "
                "or load a folder written by `nlp.to_disk`, which holds its own copy."
            )
        load_weights(self.model.network.trained, folder)


def _batches(docs: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    for doc in docs:
        batch.append(doc)
        if len(batch) == size or sum(map(len, batch)) > _TOKENS_AT_ONCE:
            yield batch
            batch = []
    if batch:
        yield batch


def lessons_of(examples: Iterable[Example]) -> list[Lesson]:
    return [Lesson.from_dict(example.reference.user_data[LESSON]) for example in examples]


def _sheet(encoded: Sequence[Encoded]) -> Sheet:
    hidden = pad_sequence([item.hidden.detach() for item in encoded], batch_first=True)
    return Sheet(hidden, [item.layout for item in encoded])


@Language.factory(
    "drop_encoder",
    default_config={
        "model": {
            "@architectures": "spacy_drop.PairEncoder.v1",
            "name": "deepset/tinyroberta-squad2",
        }
    },
)
def make_encoder(nlp: Language, name: str, model: Model[Any, Any]) -> DropEncoder:
    if not isinstance(model, PairEncoder):
        raise TypeError("The model of drop_encoder must be a spacy_drop.PairEncoder.v1.")
    return DropEncoder(nlp, name, model)
