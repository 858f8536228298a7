"""The Doc extensions. All results live in one versioned record of plain data in `doc.user_data`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc

from .records import Reasoning

DOC_FORMAT = 1
_KEY = "spacy_drop"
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
    return found


def write(doc: Doc, **results: Any) -> None:
    doc.user_data[_KEY] = {**record(doc), **results, "format": DOC_FORMAT}


def start_over(doc: Doc) -> None:
    """Drop the results of an earlier run, and keep the question."""
    question = record(doc).get("question")
    doc.user_data.pop(_KEY, None)
    if question is not None:
        write(doc, question=question)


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
        elif self.field == "question" and not isinstance(value, str | None):
            raise TypeError(f"A question must be a str, not {type(value).__name__}.")
        else:
            write(doc, **{self.field: value.to_dict() if isinstance(value, Reasoning) else value})


def register_extensions(names: Mapping[str, str] | None = None) -> None:
    """Register the extensions, under other `names` if given, as in `{"answer": "drop_answer"}`.

    Loading a pipeline does this. Call it to read stored Docs without one.
    """
    names = names or {}
    if unknown := sorted(set(names) - set(_FIELDS)):
        raise ValueError(
            f"There is no extension {unknown[0]!r}. Rename any of: {', '.join(_FIELDS)}."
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
