"""`spacy-drop evaluate`."""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..datasets import Item, read_items
from ..outputs import claim
from .options import SHIPPED, Gpu, Model, Overwrite, Processes, load
from .pipelines import files_of

if TYPE_CHECKING:
    from spacy.language import Language

_ERRORS_SHOWN = 200
_FILES = ("scores.json", "predictions.json", "reasoning.jsonl", "errors.html")


def evaluate(
    data: Annotated[Path, typer.Argument(help="DROP or SQuAD JSON, or JSONL, with answers.")],
    output: Annotated[
        Path | None, typer.Option(help="A folder for scores and predictions.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="Score a fixed sample of this many.")] = 0,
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
    if 0 < limit < len(items):
        items = [items[i] for i in sorted(random.Random(0).sample(range(len(items)), limit))]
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
    from ..evaluation.scoring import answer_all, mean_squad_f1, report
    from ..rendering import render

    scored, captions = [], []
    errors: list[Any] = []
    for one, doc in answer_all(pipeline(), items, processes):
        scored.append(one)
        if one.em < 1 and len(errors) < _ERRORS_SHOWN:
            errors.append(doc)
            expected = ", ".join(one.item.answers[0]) if one.item.answers else "no answer"
            captions.append(f"{one.item.id}: expected {expected}")
    figures = report(scored, tuned_on)
    if squad:
        figures["SQuAD"] = {"F1 by SQuAD's metric": mean_squad_f1(scored)}
    print(_tables(figures))
    if folder:
        details = (
            {"id": s.item.id, "f1": s.f1, "em": s.em, **s.reasoning.to_dict()} for s in scored
        )
        contents = (
            json.dumps(figures, indent=2),
            json.dumps({s.item.id: s.reasoning.parts or "" for s in scored}),
            "".join(json.dumps(line) + "\n" for line in details),
            render(errors, captions=captions, page=True),
        )
        for name, content in zip(_FILES, contents, strict=True):
            (folder / name).write_text(content, encoding="utf8")


def _tables(figures: Mapping[str, Any]) -> str:
    lines = []
    for title, rows in figures.items():
        if title in ("confidence", "SQuAD"):
            lines += ["", *(f"{name}: {value}" for name, value in rows.items())]
        elif rows:
            lines += ["", f"{title:<24}{'questions':>10}{'F1':>8}{'EM':>8}{'strict':>8}"]
            lines += [
                f"  {name:<22}{r['questions']:>10}{r['f1']:>8.1f}{r['em']:>8.1f}{r['strict']:>8.1f}"
                for name, r in rows.items()
            ]
    return "\n".join(lines[1:])
