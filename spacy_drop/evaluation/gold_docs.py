"""Questions with their answers as Docs, on which `spacy evaluate` works."""

from collections.abc import Iterable

import spacy
from spacy.tokens import DocBin

from ..datasets import Item
from ..metrics.numbers import plain_number
from ..metrics.tatqa import SCALES
from ..pipeline.scorer import ANSWERS


def gold_docs(items: Iterable[Item]) -> DocBin:
    """spaCy's reader keeps only the text of the Doc to predict on, so the question is in it."""
    tokenizer, docs = spacy.blank("en").tokenizer, DocBin(attrs=["ORTH"], store_user_data=True)
    for item in items:
        doc = tokenizer(f"Question: {item.question}\n\nPassage:\n{item.passage}")
        doc.user_data[ANSWERS] = [[_in_full(part, item) for part in form] for form in item.answers]
        docs.add(doc)
    return docs


def _in_full(part: str, item: Item) -> str:
    number, scale = plain_number(part.lstrip("$ ").replace(",", "")), SCALES.get(item.scale, 1)
    return f"{(number * scale).normalize():f}" if number and scale > 1 else part
