"""`spacy-drop evaluate`."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..datasets import Item, read_items, sample
from ..outputs import claim
from .options import SHIPPED, Gpu, Model, Overwrite, Processes, load
from .pipelines import files_of

if TYPE_CHECKING:
    from spacy.language import Language

_ERRORS_SHOWN = 200
_FILES = ("scores.json", "predictions.json", "reasoning.jsonl", "errors.html")


def evaluate(
    data: Annotated[
        Path,
        typer.Argument(
            help="A file of DROP, SQuAD, TAT-QA, FinQA or GSM8K, or JSONL with answers."
        ),
    ],
    output: Annotated[
        Path | None, typer.Option(help="A folder for scores and predictions.")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=0, help="Score a fixed sample of this many, by passage.")
    ] = 0,
    tune: Annotated[
        Path | None, typer.Option(help="Also score without this file's passages.")
    ] = None,
    held_out: Annotated[
        bool, typer.Option(help="Only the SQuAD articles that training left out.")
    ] = False,
    overwrite: Overwrite = False,
    model: Model = SHIPPED,
    gpu: Gpu = -1,
    processes: Processes = 1,
) -> None:
    """Score a pipeline, overall and by answer type and program."""
    from ..supervision.squad import split_articles

    items = read_items(data)
    items = split_articles(items)[1] if held_out else items
    if not items:
        raise ValueError(f"{data} has no questions to score.")
    items = sample(items, limit)
    tuned_on = frozenset(item.passage_id for item in (read_items(tune) if tune else ()))
    score = partial(_score, items, tuned_on, held_out, partial(load, model, gpu), processes)
    if not output:
        score(None)
        return
    with (
        claim(
            output, _FILES, inputs=[data, tune, *files_of(model)], overwrite=overwrite
        ) as claimed,
        claimed.drafting() as draft,
    ):
        score(draft)


def _score(
    items: Sequence[Item],
    tuned_on: frozenset[str],
    squad: bool,
    pipeline: Callable[[], "Language"],
    processes: int,
    folder: Path | None,
) -> None:
    from ..evaluation.reporting import mean_squad_f1, report, tables
    from ..evaluation.scoring import answer_all, unguarded
    from ..rendering import render

    scored, captions = [], []
    errors: list[Any] = []
    with unguarded(nlp := pipeline()) as threshold:
        for one, doc in answer_all(nlp, items, processes):
            scored.append(one)
            if not one.right and len(errors) < _ERRORS_SHOWN:
                errors.append(doc)
                expected = ", ".join(one.item.answers[0]) if one.item.answers else "no answer"
                scale = one.item.scale if one.item.metric == "tatqa" else ""
                captions.append(f"{one.item.id}: expected {expected} {scale}".rstrip())
    figures = report(scored, threshold, tuned_on)
    if squad:
        figures["SQuAD"] = {"F1 by SQuAD's metric": mean_squad_f1(scored)}
    print(tables(figures))
    if folder:
        details = (
            {"id": s.item.id, "f1": s.f1, "em": s.em, "right": s.right, **s.reasoning.to_dict()}
            for s in scored
        )
        contents = (
            json.dumps(figures, indent=2),
            json.dumps({s.item.id: s.reasoning.parts or "" for s in scored}),
            "".join(json.dumps(line) + "\n" for line in details),
            render(errors, captions=captions, page=True),
        )
        for name, content in zip(_FILES, contents, strict=True):
            (folder / name).write_text(content, encoding="utf8")


def docbin(
    data: Annotated[Path, typer.Argument(help="Any file that `evaluate` reads.")],
    output: Annotated[Path, typer.Argument(help="A .spacy file.")],
    overwrite: Overwrite = False,
) -> None:
    """Write questions with their answers as Docs, for `spacy evaluate`."""
    from ..evaluation.gold_docs import gold_docs

    if output.suffix != ".spacy":
        raise ValueError(f"spaCy reads only files that end in .spacy. Rename {output}.")
    items = read_items(data)
    with (
        claim(output.parent, [output.name], inputs=[data], overwrite=overwrite) as claimed,
        claimed.drafting() as draft,
    ):
        gold_docs(items).to_disk(draft / output.name)
    print(f"Wrote {len(items)} questions to {output}.")
