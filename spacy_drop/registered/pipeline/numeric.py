"""The factory of `nmn_numeric`, with its settings."""

from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model


@Language.factory(
    "nmn_numeric",
    default_config={"model": {"@architectures": "spacy_drop.ModuleNetwork.v1"}},
    requires=["doc._.template"],
    assigns=["doc._.program"],
)
def make_numeric_modules(nlp: Language, name: str, model: Model[Any, Any]) -> Pipe:
    from ...pipeline.numeric import NumericModules

    return NumericModules(nlp, name, model)
