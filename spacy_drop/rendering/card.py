"""One Doc as a card: the question, the answer, the passage and the computation."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from spacy.tokens import Doc

from ..extensions import reasoning_of, record
from ..mentions import Extent
from ..records import Reasoning, Step
from .marks import badge, marked, marks_of

_NO_QUESTION = "This Doc has no question. End its text with one, or set doc._.question."
_NOT_ANSWERED = "This question has not been answered yet. Run the pipeline on the Doc."
_QUOTES_SHOWN = 12
_QUOTE_LENGTH = 80


def card(doc: Doc, caption: str) -> str:
    results, reasoning, text = record(doc), reasoning_of(doc), doc.text
    source = results.get("source") or {}
    question = source.get("question", results.get("question"))
    marks = marks_of(reasoning.steps if reasoning else ())
    parts = [f'<div class="drop-caption">{escape(caption)}</div>' if caption else ""]
    if question is None:
        parts.append(_note(_NO_QUESTION))
    else:
        if (start := source.get("start")) is None:
            asked = marked(question, Extent(0, len(question)), {})
        else:
            asked = marked(text, Extent(start, start + len(question)), marks)
        parts.append(f'<div class="drop-question" dir="auto">{asked}</div>')
        parts.append(_verdict(reasoning) if reasoning else _note(_NOT_ANSWERED))
    passage = marked(text, Extent(*source.get("passage", (0, len(text)))), marks)
    parts.append(_row("Passage", passage and f'<div class="drop-passage">{passage}</div>'))
    parts.append(_row("Subquestions", _subquestions(results)))
    if reasoning:
        program = reasoning.program and f"<code>{escape(reasoning.program)}</code>"
        parts += [_row("Program", program), _row("Steps", _steps(reasoning.steps))]
    return f'<article class="drop-card">{"".join(parts)}</article>'


def _note(words: str) -> str:
    return f'<p class="drop-note">{words}</p>'


def _row(label: str, content: str | None, kind: str = "drop-row") -> str:
    if not content:
        return ""
    return f'<div class="{kind}"><div class="drop-label">{label}</div><div>{content}</div></div>'


def _verdict(reasoning: Reasoning) -> str:
    if reasoning.declined is not None:
        return _row("Declined", escape(reasoning.declined), "drop-row drop-declined")
    answer = f"<strong>{escape(', '.join(reasoning.parts))}</strong>"
    if reasoning.unit:
        gap = "" if reasoning.unit == "%" else " "
        answer += f'{gap}<span class="drop-unit">{escape(reasoning.unit)}</span>'
    sure = f"{reasoning.confidence:.0%}"
    content = (
        f'<span class="drop-value">{answer}</span> <span class="drop-confidence">'
        f'<span class="drop-gauge"><span style="width: {sure}"></span></span>'
        f"{sure} confidence</span>"
    )
    return _row("Answer", content, "drop-row drop-answer")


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
    items = "".join(
        f"<li>{badge(number)} <code>{escape(step.operation)}</code> "
        f"<b>{escape(step.result) or 'none'}</b> "
        f'<span class="drop-quotes">{_quotes(step)}</span></li>'
        for number, step in enumerate(steps, 1)
    )
    return items and f'<ol class="drop-steps">{items}</ol>'


def _quotes(step: Step) -> str:
    """A reminder of the evidence, which the passage shows in full."""
    quotes = [
        f"“{escape(item.text[:_QUOTE_LENGTH])}{'…' if len(item.text) > _QUOTE_LENGTH else ''}”"
        for item in step.evidence[:_QUOTES_SHOWN]
    ]
    if more := len(step.evidence) - len(quotes):
        quotes.append(f"and {more:,} more")
    return f"from {', '.join(quotes)}" if quotes else ""
