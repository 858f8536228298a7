"""The factory of `drop_focus`, with its settings."""

from spacy.language import Language
from spacy.pipeline import Pipe


@Language.factory("drop_focus", default_config={"longer_than": 1200}, requires=["doc._.question"])
def make_focus(nlp: Language, name: str, longer_than: int) -> Pipe:
    from ...pipeline.focus import DropFocus

    return DropFocus(nlp, name, longer_than)
