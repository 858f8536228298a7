"""The factory of each component in `spacy_drop.pipeline`, in a file of the same name."""

from . import answer, classifier, encoder, focus, numeric, pointer, reader, span_qa, subquestions

__all__ = [
    "answer",
    "classifier",
    "encoder",
    "focus",
    "numeric",
    "pointer",
    "reader",
    "span_qa",
    "subquestions",
]
