"""The Doc extensions. All results live in one versioned record of plain data in `doc.user_data`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc

from .records import Reasoning

DOC_FORMAT = 2
EVIDENCE = "drop_evidence"
"""The key of the evidence in `doc.spans`."""
_KEY = "spacy_drop"
_ASKING = ("question", "expect", "chunks")
"""What the user gave, as against results."""
_FIELDS = (
    "question",
    "answer",
    "reasoning",
    "template",
    "pointers",
    "subquestions",
    "subanswers",
    "program",
    "drop_record",
)


def record(doc: Doc) -> dict[str, Any]:
    """What the components have written on this Doc, which may be nothing."""
    found: dict[str, Any] = doc.user_data.get(_KEY) or {}
    if found.get("format", DOC_FORMAT) > DOC_FORMAT:
        raise ValueError(
            f"This Doc's results are in format {found['format']}, and this version of spacy_drop "
            f"reads up to format {DOC_FORMAT}. Upgrade en_drop_reasoner."
        )
    # `span.as_doc(copy_user_data=True)` copies results whose offsets are into another text.
    source, length = found.get("source"), _length(doc)
    if found.get("length", length) != length or (source and source["passage"][1] > length):
        return {key: found[key] for key in _ASKING[:2] if key in found}
    return found


def _length(doc: Doc) -> int:
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def write(doc: Doc, **results: Any) -> None:
    doc.user_data[_KEY] = {**record(doc), **results, "format": DOC_FORMAT, "length": _length(doc)}


def start_over(doc: Doc) -> None:
    """Drop the results of an earlier run, and keep the question."""
    found = record(doc)
    doc.user_data.pop(_KEY, None)
    doc.spans.pop((found.get("source") or {}).get("evidence_key"), None)
    if asking := {key: found[key] for key in _ASKING if found.get(key) is not None}:
        write(doc, **asking)


def reasoning_of(doc: Doc) -> Reasoning | None:
    """`doc._.reasoning`, whatever name that extension was given."""
    data = record(doc).get("reasoning")
    return Reasoning.from_dict(data) if data else None


@dataclass(frozen=True)
class _Accessor:
    """A class rather than closures, since spaCy pickles extensions for `n_process`."""

    field: str

    def __call__(self, doc: Doc) -> Any:
        if self.field == "drop_record":
            return record(doc) or None
        if self.field == "question":
            return record(doc).get("question") or (record(doc).get("source") or {}).get("question")
        return reasoning_of(doc) if self.field == "reasoning" else record(doc).get(self.field)

    def set(self, doc: Doc, value: Any) -> None:
        if self.field == "drop_record":
            doc.user_data[_KEY] = value
        elif self.field == "question":
            if not isinstance(value, str | None):
                raise TypeError(f"A question must be a str, not {type(value).__name__}.")
            start_over(doc)
            write(doc, question=value, expect=None)
        else:
            write(doc, **{self.field: value.to_dict() if isinstance(value, Reasoning) else value})


def register_extensions(names: Mapping[str, str] | None = None) -> None:
    """Register the extensions, under other `names` if given, as in `{"answer": "drop_answer"}`.

    Loading a pipeline does this. Call it to read stored Docs without one.
    """
    names = names or {}
    if unknown := sorted(set(names) - {*_FIELDS, EVIDENCE}):
        raise ValueError(
            f"There is no extension {unknown[0]!r}. Rename any of: {', '.join(_FIELDS)}, "
            f"{EVIDENCE}."
        )
    wanted = {names.get(field, field): _Accessor(field) for field in _FIELDS}
    if len(wanted) < len(_FIELDS):
        raise ValueError(f"Two extensions would have the same name: {dict(names)}.")
    for name, accessor in wanted.items():
        if Doc.has_extension(name) and Doc.get_extension(name)[2] != accessor:
            rename = f'{{"{accessor.field}": "drop_{accessor.field}"}}'
            raise ValueError(
                f"Other code already owns doc._.{name}. Give ours another name, with "
                f"spacy_drop.add_to(nlp, extensions={rename}) or spacy.load(..., "
                f'config={{"components.drop_reader.extensions": {rename}}}).'
            )
    for name, accessor in wanted.items():
        Doc.set_extension(name, getter=accessor, setter=accessor.set, force=True)
