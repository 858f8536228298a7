"""`spacy-drop ask`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..records import Reasoning
from .options import SHIPPED, Gpu, Model, load


def ask(
    question: str,
    passage: Annotated[str | None, typer.Option(help="The text to read.")] = None,
    file: Annotated[Path | None, typer.Option(help="A UTF-8 file that holds the text.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reasoning as JSON.")] = False,
    html: Annotated[Path | None, typer.Option(help="Also write it as a page.")] = None,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
) -> None:
    """Answer one question, and print the steps."""
    if (passage is None) == (file is None):
        raise ValueError("Give the text with either --passage or --file.")
    if file and html and html.resolve() == file.resolve():
        raise ValueError("--html would overwrite the passage. Give it another path.")
    text = file.read_text(encoding="utf-8-sig") if file else passage or ""

    from .. import api
    from ..extensions import reasoning_of
    from ..rendering import render

    (doc,) = api.ask(load(model, gpu), text, [question])
    reasoning = reasoning_of(doc) or Reasoning()
    print(json.dumps(reasoning.to_dict(), indent=2) if as_json else _described(reasoning))
    if html:
        html.write_text(render(doc, page=True), encoding="utf8")


def _described(reasoning: Reasoning) -> str:
    if reasoning.declined:
        lines = [f"No answer: {reasoning.declined}"]
    else:
        lines = [f"Answer: {', '.join(reasoning.parts)}", f"Confidence: {reasoning.confidence:.2f}"]
    if reasoning.program:
        lines.append(f"Program: {reasoning.program}")
    for number, step in enumerate(reasoning.steps, 1):
        evidence = ", ".join(f"{item.text!r} at {item.start}" for item in step.evidence)
        lines.append(
            f"  {number}. {step.operation} = {step.result}"
            + (f"  [{evidence}]" if evidence else "")
        )
    return "\n".join(lines)
