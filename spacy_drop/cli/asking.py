"""`spacy-drop ask`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..confidence import UNSURE_BELOW, as_percent
from ..formats import SUFFIXES, read_file
from ..outputs import claim, real_file
from ..records import Reasoning
from .options import SHIPPED, Gpu, Model, Overwrite, load
from .pipelines import files_of

if TYPE_CHECKING:
    from spacy.tokens import Doc


def ask(
    question: str,
    passage: Annotated[str | None, typer.Option(help="The text to read.")] = None,
    file: Annotated[Path | None, typer.Option(help="Text, HTML, Excel, Word or PDF.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reasoning as JSON.")] = False,
    html: Annotated[Path | None, typer.Option(help="Also write it as a page.")] = None,
    overwrite: Overwrite = False,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
) -> None:
    """Answer one question, and print the steps."""
    if (passage is None) == (file is None):
        raise ValueError("Give the text with either --passage or --file.")
    text = _text_of(file) if file else passage or ""

    def answer() -> "Doc":
        from .. import api
        from ..extensions import reasoning_of

        (doc,) = api.ask(load(model, gpu), text, [question])
        reasoning = reasoning_of(doc) or Reasoning()
        print(json.dumps(reasoning.to_dict(), indent=2) if as_json else described(reasoning))
        return doc

    if not html:
        answer()
        return
    page, inputs = real_file(html), [file, *files_of(model)]
    with (
        claim(page.parent, [page.name], inputs=inputs, overwrite=overwrite) as claimed,
        claimed.drafting() as draft,
    ):
        from ..rendering import render

        (draft / page.name).write_text(render(answer(), page=True), encoding="utf8")


def _text_of(file: Path) -> str:
    """Any other name, such as a log's or a pipe's, is taken for UTF-8 text."""
    if file.suffix.lower() in SUFFIXES:
        return read_file(file).text
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(
            f"{file} is not UTF-8 text. Save it as one of {', '.join(sorted(SUFFIXES))}."
        ) from None


def described(reasoning: Reasoning) -> str:
    """The computation, the answer, how far to trust it, and the steps with their evidence."""
    unsure = reasoning.confidence < UNSURE_BELOW
    if reasoning.declined:
        lines = [f"No answer: {reasoning.declined}"]
    else:
        lines = [reasoning.formula] if reasoning.formula else []
        lines.append(f"Answer: {', '.join(reasoning.parts)}{' (unsure)' if unsure else ''}")
        lines.append(f"Confidence: {as_percent(reasoning.confidence)}")
    if reasoning.alternatives and (unsure or reasoning.declined):
        others = (
            f"{other.answer} ({as_percent(other.chance)})" for other in reasoning.alternatives
        )
        lines.append(f"{'Best guesses' if reasoning.declined else 'Or'}: {'; '.join(others)}")
    if reasoning.program:
        lines.append(f"Program: {reasoning.program}")
    for number, step in enumerate(reasoning.steps, 1):
        evidence = ", ".join(
            f"{item.text!r} at {item.start}" + (f" ({item.label})" if item.label else "")
            for item in step.evidence
        )
        lines.append(
            f"  {number}. {step.operation} = {step.result}"
            + (f"  [{evidence}]" if evidence else "")
        )
    return "\n".join(lines)
