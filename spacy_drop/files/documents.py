"""Ask the same questions of many documents."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..formats import FileText, read_file
from ..records import Evidence, Reasoning
from .answering import Answerer, answer_pairs, answerer
from .results import Result, result_of, steps_in_words

if TYPE_CHECKING:
    import pandas as pd
    from spacy.language import Language

SHOWN = (
    *("answer", "value", "unit", "confidence", "declined"),
    *("computation", "evidence", "page", "context", "error"),
)
COLUMNS = (*SHOWN, "kind", "date")
"""A workbook has no need of the last two, since its cells have types."""
_AROUND = 80
"""Characters of context on each side of the evidence."""
_MAX_CONTEXTS = 6
_BREAK = re.compile(r"\n[\n\f|]|(?<=\|)\n|\f")
"""Not every line's end, since a PDF has them within sentences."""


def extract(
    nlp: "Language", documents: Mapping[Any, str | os.PathLike[str]], questions: Iterable[str]
) -> "pd.DataFrame":
    """A row for each document and question. A document is its text, or the Path of a file.

    A file that cannot be read gets an `error` in its rows. `value` is a float.
    """
    import pandas as pd

    if isinstance(questions, str):
        raise TypeError("`questions` is a list of questions. For just one, pass [question].")
    if not isinstance(documents, Mapping):
        raise TypeError('`documents` maps names to texts or paths, as in {"a.md": text}.')
    questions = list(questions)
    for name, document in documents.items():
        if not isinstance(document, str | os.PathLike):
            raise TypeError(f"{name!r} must be a str or a Path, not {type(document).__name__}.")
    for question in questions:
        if not isinstance(question, str):
            raise TypeError(f"A question must be a str, not {type(question).__name__}.")
    answer = answerer(nlp)
    rows = [
        {"document": name, "question": question, **result}
        for name, document in documents.items()
        for question, result in zip(questions, ask_all(document, questions, answer), strict=True)
    ]
    # As objects, so that a column's type does not depend on its answers, and None stays None.
    frame = pd.DataFrame(rows, columns=["document", "question", *COLUMNS], dtype=object)
    return frame.astype({"value": float, "confidence": float, "page": "Int64"})


def ask_all(
    document: str | os.PathLike[str], questions: Sequence[str], answer: Answerer
) -> list[Result]:
    """The result of each question, with the `COLUMNS`."""
    try:
        read = FileText(document) if isinstance(document, str) else read_file(Path(document))
    except (ValueError, OSError) as error:
        return [_result(str(error), FileText(""))] * len(questions)
    outcomes = answer_pairs([(read.text, question) for question in questions], answer)
    return [_result(outcome, read) for outcome in outcomes]


def _result(outcome: Reasoning | str, read: FileText) -> Result:
    result = result_of(outcome)
    steps = () if isinstance(outcome, str) or outcome.declined else outcome.steps
    evidence = list(dict.fromkeys(item for step in steps for item in step.evidence))
    pages = [read.page_at(item.start) for item in evidence]
    cited = (
        item.text
        + (f" ({item.label})" if item.label else "")
        + (f" [page {page}]" if len(set(pages)) > 1 else "")
        for item, page in zip(evidence, pages, strict=True)
    )
    return result | {
        "computation": (result["formula"] or steps_in_words(result["steps"])) if steps else None,
        "evidence": "; ".join(cited) or None,
        "page": pages[0] if pages else None,
        "context": _context(read.text, evidence) or None,
    }


def _context(text: str, evidence: Sequence[Evidence]) -> str:
    """The whole words around each piece of evidence, within its paragraph or table row."""
    spans: list[list[int]] = []
    for item in sorted(evidence, key=lambda item: item.start):
        before = _near(text[max(item.start - _AROUND, 0) : item.start][::-1])
        start, end = item.start - before, item.end + _near(text[item.end : item.end + _AROUND])
        if spans and start <= spans[-1][1]:
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([start, end])
    return " … ".join(" ".join(text[start:end].split()) for start, end in spans[:_MAX_CONTEXTS])


def _near(outwards: str) -> int:
    """How many of these characters come before a break, or else before a cut word."""
    line = _BREAK.split(outwards)[0]
    return len(line) if len(line) < _AROUND else len(line.rpartition(" ")[0])
