"""How the heads share one encoder."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from spacy.tokens import Doc
from thinc.api import Model

from ..nn.sheet import Sheet
from .encoder import PairEncoder


class Upstream(Protocol):
    """What a head needs of the `drop_encoder` component."""

    model: PairEncoder

    def sheet(self, docs: Sequence[Doc], is_train: bool) -> Sheet: ...


class EncoderListener(Model[Sequence[Doc], Sheet]):
    """Stands for the shared encoder inside a head's model.

    The stock listeners read `doc._.trf_data`, which is the host pipeline's, and cannot encode
    subquestions. This one holds the encoder's component, which links itself in.
    """

    def __init__(self) -> None:
        super().__init__("drop_encoder_listener", _forward)
        self.linked: Upstream | None = None

    @property
    def upstream(self) -> Upstream:
        if self.linked is None:
            raise ValueError(
                "This component reads from drop_encoder. Add drop_reader and drop_encoder before "
                "it, or add them all with spacy_drop.add_to(nlp)."
            )
        return self.linked


def _forward(
    model: EncoderListener, docs: Sequence[Doc], is_train: bool
) -> tuple[Sheet, Callable[[Any], None]]:
    # Gradients gather on the sheet's tensor, where the encoder collects them.
    return model.upstream.sheet(docs, is_train), lambda _: None
