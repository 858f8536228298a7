"""The functions that users call."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .chunks import stitch
from .extensions import write
from .programs.forms import EXPECTED

SHIPPED = "en_drop_reasoner"
Passage = str | Doc | Sequence[str] | Mapping[Any, str]


def ask(
    nlp: Language, passage: Passage, questions: Iterable[str], *, expect: str | None = None
) -> list[Doc]:
    """Answer each question about the passage, in a Doc of its own.

    The passage is a text, a Doc, or retrieved chunks in a list or a mapping. `expect` allows only
    answers of one kind: "number", "percent", "date", "time", "text", "list" or "yes-no".
    """
    if isinstance(questions, str):
        raise TypeError("`questions` is a list of questions. For just one, pass [question].")
    if expect is not None and expect not in EXPECTED:
        raise ValueError(f"`expect` must be one of {', '.join(EXPECTED)}, not {expect!r}.")
    _check(nlp)
    doc = _doc_of(nlp, passage)
    return list(nlp.pipe(_asking(doc, question, expect) for question in questions))


def answered(nlp: Language, pairs: Iterable[tuple[str, str]], processes: int = 1) -> Iterator[Doc]:
    """A Doc for each (passage, question), lazily and in order."""
    _check(nlp)
    doc_of = lru_cache(maxsize=1)(partial(_doc_of, nlp))
    docs = (_asking(doc_of(passage), question, None) for passage, question in pairs)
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


def _check(nlp: Language) -> None:
    if not any(nlp.get_pipe_meta(name).factory == "drop_answer" for name in nlp.pipe_names):
        raise ValueError("This pipeline has no drop_answer. Call spacy_drop.add_to(nlp) first.")


def _doc_of(nlp: Language, passage: Passage) -> Doc:
    if isinstance(passage, Doc):
        return passage
    if isinstance(passage, str):
        return nlp.tokenizer(passage)  # `make_doc` raises past a length at which we decline
    if not isinstance(passage, Iterable):
        raise TypeError(f"A passage must be a str, a Doc or chunks, not {type(passage).__name__}.")
    keys = passage if isinstance(passage, Mapping) else ()
    if strange := [key for key in keys if not isinstance(key, str | int)]:
        raise TypeError(f"The key of a chunk must be a str or an int, not {strange[0]!r}.")
    stitched = stitch(passage)  # type: ignore[arg-type]
    doc = nlp.tokenizer(stitched.text)
    write(doc, chunks=[list(source) for source in stitched.sources])
    return doc


def _asking(passage: Doc, question: str, expect: str | None) -> Doc:
    if not isinstance(question, str):
        raise TypeError(f"A question must be a str, not {type(question).__name__}.")
    doc = passage.copy()
    write(doc, question=question, expect=expect)
    return doc
