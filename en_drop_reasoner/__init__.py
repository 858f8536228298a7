"""The trained pipeline, for `spacy.load("en_drop_reasoner")`."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.util import get_model_meta, load_model_from_path

from spacy_drop.credits import as_saved


def load(**overrides: Any) -> Language:
    package = Path(__file__).parent
    nlp = load_model_from_path(package / "pipeline", **overrides)
    nlp.meta.update(get_model_meta(package))
    nlp.to_disk = partial(_to_disk, nlp)  # type: ignore[method-assign]
    return nlp


def _to_disk(nlp: Language, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
    """spaCy has no hook for the meta that it saves."""
    type(nlp).to_disk(nlp, path, exclude=exclude)
    if (meta := Path(path) / "meta.json").exists():
        srsly.write_json(meta, as_saved(srsly.read_json(meta)))
