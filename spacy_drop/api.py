"""The functions that users call."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .extensions import write

SHIPPED = "en_drop_reasoner"


def ask(nlp: Language, passage: str, questions: Iterable[str]) -> list[Doc]:
    """Answer each question about the passage, in a Doc of its own."""
    if isinstance(questions, str):
        raise TypeError("`questions` is a list of questions. For just one, pass [question].")
    return list(answered(nlp, ((passage, question) for question in questions)))


def answered(nlp: Language, pairs: Iterable[tuple[str, str]], processes: int = 1) -> Iterator[Doc]:
    """A Doc for each (passage, question), lazily and in order."""
    if not any(nlp.get_pipe_meta(name).factory == "drop_answer" for name in nlp.pipe_names):
        raise ValueError("This pipeline has no drop_answer. Call spacy_drop.add_to(nlp) first.")
    docs = (_asking(nlp, passage, question) for passage, question in pairs)
    return nlp.pipe(docs, n_process=processes)


def add_to(
    nlp: Language, *, source: str | Path = SHIPPED, extensions: Mapping[str, str] | None = None
) -> Language:
    """Add the trained components of `source` at the end of `nlp`, and return it.

    `extensions` gives other names to the Doc extensions, as in `{"answer": "drop_answer"}`.
    """
    if "drop_reader" in nlp.component_names:
        raise ValueError("This pipeline has the reasoner's components already.")
    config: dict[str, Any] = {"nlp.lang": nlp.lang}
    if extensions:
        config["components.drop_reader.extensions"] = dict(extensions)
    # Loading the meta would rename the vectors of the host's vocab.
    trained = spacy.load(
        source, vocab=nlp.vocab, exclude=["vocab", "meta", "tokenizer"], config=config
    )
    for name in trained.pipe_names:
        nlp.add_pipe(name, source=trained)
    return nlp


def _asking(nlp: Language, passage: str, question: str) -> Doc:
    if not isinstance(question, str):
        raise TypeError(f"A question must be a str, not {type(question).__name__}.")
    doc = nlp.tokenizer(passage)  # `make_doc` raises past a length at which we decline
    write(doc, question=question)
    return doc
