"""The trained pipeline, for `spacy.load("en_drop_reasoner")`."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import get_model_meta, load_model_from_path


def load(**overrides: Any) -> Language:
    package = Path(__file__).parent
    nlp = load_model_from_path(package / "pipeline", **overrides)
    nlp.meta.update(get_model_meta(package))
    return nlp
