"""The factory of `span_qa`, with its settings."""

from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry
from thinc.api import Model

if TYPE_CHECKING:
    from ...ml.squad_reader import HuggingFaceReader

_WHEN = ("always", "when_needed")
_MIN_WINDOW = 32


@Language.factory(
    "span_qa",
    default_config={
        "model": {"@architectures": "spacy_drop.SpanReader.v1"},
        "reader": None,
        "read_subquestions": "when_needed",
        "base_weight": 0.3,
    },
    requires=["doc._.template"],
    assigns=["doc._.subanswers"],
)
def make_span_reader(
    nlp: Language,
    name: str,
    model: Model[Any, Any],
    reader: Any,
    read_subquestions: str,
    base_weight: float,
) -> Pipe:
    from ...pipeline.span_qa import SpanQA

    if not 0 <= base_weight <= 1:
        raise ValueError(f"The base_weight of {name} must be from 0 to 1, not {base_weight}.")
    if read_subquestions not in _WHEN:
        raise ValueError(
            f'The read_subquestions of {name} must be "always" or "when_needed", '
            f"not {read_subquestions!r}."
        )
    if reader is not None and not callable(reader):
        raise TypeError(
            f'The reader of {name} must be like {{"@misc": "spacy_drop.HuggingFaceReader.v1", '
            f'"name": MODEL}}, not {reader!r}.'
        )
    return SpanQA(nlp, name, model, reader, read_subquestions == "always", base_weight)


@registry.misc("spacy_drop.HuggingFaceReader.v1")
def make_hugging_face_reader(
    name: str, window: int = 384, overlap: int = 128
) -> "HuggingFaceReader":
    from ...ml.squad_reader import HuggingFaceReader

    if window < _MIN_WINDOW or overlap < 0:
        raise ValueError(
            f"The reader needs a window of at least {_MIN_WINDOW} and an overlap of at least 0, "
            f"not {window} and {overlap}."
        )
    return HuggingFaceReader(name, window, overlap)
