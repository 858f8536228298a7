"""The factory of `drop_template_classifier`, with its settings."""

from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model


@Language.factory(
    "drop_template_classifier",
    default_config={"model": {"@architectures": "spacy_drop.TemplateClassifier.v1"}},
    requires=["doc._.question"],
    assigns=["doc._.template"],
)
def make_template_classifier(nlp: Language, name: str, model: Model[Any, Any]) -> Pipe:
    from ...pipeline.classifier import TemplateClassifier

    return TemplateClassifier(nlp, name, model)
