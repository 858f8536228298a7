"""One Doc as a card: the question, the computation and its answer, the passage and the steps."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from spacy.tokens import Doc

from ..extensions import reasoning_of, record
from ..mentions import Extent
from ..records import Evidence, Step
from .marks import MarkedText, badge, marks_of
from .passage import as_typed, passage
from .verdict import row, verdict

_NO_QUESTION = "This Doc has no question. End its text with one, or set doc._.question."
_NOT_ANSWERED = "This question has not been answered yet. Run the pipeline on the Doc."
_QUOTES_SHOWN = 6
_QUOTE_LENGTH, _RESULT_LENGTH = 80, 200


def card(doc: Doc, caption: str) -> str:
    results, reasoning, text = record(doc), reasoning_of(doc), doc.text
    source = results.get("source") or {}
    question = source.get("question", results.get("question"))
    steps = reasoning.steps if reasoning else ()
    marks = marks_of(steps)
    parts = [f'<div class="drop-caption">{escape(caption)}</div>' if caption else ""]
    if question is None:
        parts.append(_note(_NO_QUESTION))
    else:
        if (start := source.get("start")) is None:
            asked = MarkedText(question, {}).folded(Extent(0, len(question)))
        else:
            asked = MarkedText(text, marks).folded(Extent(start, start + len(question)))
        parts.append(f'<div class="drop-question" dir="auto">{asked}</div>')
        parts.append(verdict(reasoning) if reasoning else _note(_NOT_ANSWERED))
    # A passage that was refused for its length is not read here either.
    draw = as_typed if source.get("refused") else passage
    drawn = draw(text, Extent(*source.get("passage", (0, len(text)))), marks)
    program = reasoning and reasoning.program
    parts += [
        row("Found in", _chunks(item for step in steps for item in step.evidence)),
        row("Passage", drawn, "drop-passage"),
        row("Steps", _steps(steps)),
        row("Subquestions", _subquestions(results)),
        row("Program", f"<code>{escape(program)}</code>" if program else None),
    ]
    return f'<article class="drop-card">{"".join(parts)}</article>'


def _note(words: str) -> str:
    return f'<p class="drop-note">{words}</p>'


def _chunks(evidence: Iterable[Evidence]) -> str:
    keys = dict.fromkeys(item.source for item in evidence if item.source is not None)
    names = (key if isinstance(key, str) else f"chunk {key}" for key in keys)
    return " ".join(f'<span class="drop-chunk">{escape(name)}</span>' for name in names)


def _subquestions(results: Mapping[str, Any]) -> str:
    read = {item["question"]: item["answer"] for item in results.get("subanswers") or ()}
    items = []
    for question in results.get("subquestions") or ():
        item = escape(question)
        if question in read:
            found = read[question]
            answer = f"<b>{escape(found['text'])}</b>" if found else "<i>no answer</i>"
            item += f' <span class="drop-arrow">→</span> {answer}'
        items.append(f'<div class="drop-subquestion">{item}</div>')
    return "".join(items)


def _steps(steps: Sequence[Step]) -> str:
    items, quoted = [], set[Evidence]()
    for number, step in enumerate(steps, 1):
        new = [item for item in step.evidence if item not in quoted]
        quoted.update(new)
        items.append(
            f"<li>{badge(number)} <code>{escape(step.operation)}</code> "
            f"<b>{escape(_clipped(step.result, _RESULT_LENGTH)) or 'none'}</b> "
            f'<span class="drop-quotes">{_quotes(new)}</span></li>'
        )
    return f'<ol class="drop-steps">{"".join(items)}</ol>' if items else ""


def _quotes(evidence: Sequence[Evidence]) -> str:
    """A reminder of the evidence, which the passage shows in full."""
    quotes = []
    for item in evidence[:_QUOTES_SHOWN]:
        label = f" in {_clipped(item.label)}" if item.label and len(evidence) == 1 else ""
        quotes.append(escape(f"“{_clipped(item.text)}”{label}"))
    if more := len(evidence) - len(quotes):
        quotes.append(f"and {more:,} more")
    return f"from {', '.join(quotes)} {_chunks(evidence)}".rstrip() if quotes else ""


def _clipped(words: str, length: int = _QUOTE_LENGTH) -> str:
    return words if len(words) <= length else f"{words[:length]}…"
