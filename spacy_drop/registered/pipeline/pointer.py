"""The factory of `subtraction_pointer`, with its settings."""

from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model


@Language.factory(
    "subtraction_pointer",
    default_config={"model": {"@architectures": "spacy_drop.FourPointers.v1"}},
    requires=["doc._.template"],
    assigns=["doc._.pointers"],
)
def make_pointer(nlp: Language, name: str, model: Model[Any, Any]) -> Pipe:
    from ...pipeline.pointer import SubtractionPointer

    return SubtractionPointer(nlp, name, model)
