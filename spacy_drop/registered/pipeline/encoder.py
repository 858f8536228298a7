"""The factory of `drop_encoder`, with its settings."""

from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model


@Language.factory(
    "drop_encoder",
    default_config={
        "model": {
            "@architectures": "spacy_drop.PairEncoder.v1",
            "name": "deepset/tinyroberta-squad2",
        }
    },
    requires=["doc._.question"],
)
def make_encoder(nlp: Language, name: str, model: Model[Any, Any]) -> Pipe:
    from ...ml.encoder import PairEncoder
    from ...pipeline.encoder import DropEncoder

    if not isinstance(model, PairEncoder):
        raise TypeError("The model of drop_encoder must be a spacy_drop.PairEncoder.v1.")
    return DropEncoder(nlp, name, model)
