"""The spaCy components. Importing this registers their factories."""

from . import answer, classifier, encoder, numeric, pointer, reader, scorer, span_qa, subquestions

__all__ = [
    "answer",
    "classifier",
    "encoder",
    "numeric",
    "pointer",
    "reader",
    "scorer",
    "span_qa",
    "subquestions",
]
