"""`drop_encoder`: the one transformer, whose output the other components read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Optimizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..credits import NOTICE, encoder_notice
from ..examples import TrainingExample, excerpt_of
from ..ml.base import save_base
from ..ml.encoder import Encoded, PairEncoder
from ..nn.batch import EncodedBatch
from .storage import Stored, load_weights, save_weights
from .workspace import Encoding, TrainingBatch, attach, workspace_of

GOLD = "spacy_drop_example"
"""In a reference Doc's `user_data`: the arguments of `excerpt_of`, with the example as a dict."""
_BASE = "base"
_DOCS_AT_ONCE = 8
"""Whatever the pipeline's batch size, since activations take 4 kB a word piece."""


class DropEncoder(Stored, TrainablePipe):
    model: PairEncoder

    def __init__(self, nlp: Language, name: str, model: PairEncoder) -> None:
        super().__init__(nlp.vocab, model, name)
        self._unfinished: tuple[EncodedBatch, Callable[[Sequence[Tensor]], None]] | None = None

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # A batch is started before the last is handed on, to be encoded while the heads read that.
        started: deque[tuple[list[Doc], Callable[[], list[Encoded | None]]]] = deque()
        docs: list[Doc]
        for docs in chain(minibatch(stream, min(batch_size, _DOCS_AT_ONCE)), [[]]):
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
        works = [workspace_of(doc, self.name) for doc in docs]
        wait = self.model.start([work.source.problem for work in works if work])

        def finish() -> list[Encoded | None]:
            encoded = iter(wait())
            return [next(encoded) if work else None for work in works]

        return finish

    def set_annotations(self, docs: Iterable[Doc], scores: list[Encoded | None]) -> None:
        for doc, encoded in zip(docs, scores, strict=True):
            if encoded and (work := workspace_of(doc, self.name)):
                work.encoding = Encoding(encoded.as_batch(), self.model)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Encode a batch. The heads' gradients gather on it, and are sent back once, later."""
        self.backward()
        examples, losses = list(examples), {} if losses is None else losses
        if examples:
            losses.setdefault(self.name, 0.0)  # spaCy's logger wants one for each component.
        golds = [example.reference.user_data[GOLD] for example in examples]
        shown = [
            excerpt
            for gold in golds
            if (excerpt := excerpt_of(TrainingExample.from_dict(gold[0]), *gold[1:]))
        ]
        if examples and not shown:
            raise ValueError("No example of the batch has picks that the scanner finds.")
        if examples:
            encoded, backprop = self.model.begin_update([excerpt.problem for excerpt in shown])
            hidden = pad_sequence([item.hidden.detach() for item in encoded], batch_first=True)
            batch = EncodedBatch(hidden.requires_grad_(), [item.alignment for item in encoded])
            self._unfinished = batch, backprop
            attach(examples[0].predicted, TrainingBatch(batch, [one.example for one in shown]))
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.backward()
        self.model.finish_update(sgd)

    def backward(self) -> None:
        """Send the heads' gradients back through the encoder, if there are any yet."""
        if self._unfinished and (gradient := self._unfinished[0].hidden.grad) is not None:
            (batch, backprop), self._unfinished = self._unfinished, None
            backprop([gradient[b, : len(own)] for b, own in enumerate(batch.alignments)])

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Weights that are there already are kept."""
        if not self.model.shims:
            self.model.load()
            self.cfg = {"fingerprint": self.model.network.base.fingerprint}

    def save(self, folder: Path, exclude: Iterable[str]) -> None:
        """Exclude "base" to write only what was trained."""
        save_weights(self.model.network.trained, folder, exclude)
        (folder / NOTICE).write_text(encoder_notice(self.model.base_name), encoding="utf8")
        if _BASE not in exclude:
            save_base(self.model.windower.tokenizer, self.model.network.base, folder / _BASE)

    def restore(self, folder: Path, version: int) -> None:
        self.model.load(folder / _BASE if (folder / _BASE).is_dir() else None)
        if self.model.network.base.fingerprint != self.cfg["fingerprint"]:
            raise ValueError(
                f"The weights of {self.model.base_name} are not those that this pipeline was "
                "trained on. Delete it from the Hugging Face cache so that it is fetched again, "
                "or load a folder written by `nlp.to_disk`, which holds its own copy."
            )
        load_weights(self.model.network.trained, folder, version)
