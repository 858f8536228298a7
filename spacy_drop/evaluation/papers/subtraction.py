"""The last column of the templates paper's Table 4: EM on the dev split's subtraction set."""

from collections.abc import Callable, Sequence
from functools import partial

import spacy

from ...datasets import is_subtraction
from ...records import Reasoning
from ..scoring import Scored
from .deciding import Worked, decided, without_modules, worked
from .study import MissingData, Study
from .table import Cell, Table, percent

_PAPER = {"Paper, learned decompositions": 64.0, "MTMSN": 81.3, "NeRd": 62.3}


def tables(study: Study) -> list[Table]:
    items = study.sample([item for item in study.split("dev") if is_subtraction(item)])
    if not items:
        raise MissingData("the dev split has no subtraction questions. Fetch DROP's.")
    tuned_on = {item.passage_id for item in study.split("tune")}
    unseen = [i for i, item in enumerate(items) if item.passage_id not in tuned_on]
    settings = {"span_qa.read_subquestions": "always", "drop_answer.threshold": 0.0}
    nlp = spacy.load(study.model, config={f"components.{k}": v for k, v in settings.items()})
    weight = nlp.get_pipe_config("drop_answer")["decomposed_weight"]
    ways: dict[str, Callable[[Worked], Reasoning]] = {
        "modules alone": partial(decided, nlp, decomposed_weight=0.0),
        "subquestions alone": partial(decided, nlp, decomposed_weight=1.0),
        "subquestions alone, no fallback": without_modules,
        "both": partial(decided, nlp, decomposed_weight=weight),
    }
    right: dict[str, list[float]] = {name: [] for name in ways}
    decomposed = []
    results = worked(nlp, ((item.passage, item.question) for item in items))
    for item, one in zip(items, results, strict=True):
        decomposed.append(bool(one.work and one.work.decomposition))
        for name, decide in ways.items():
            right[name].append(Scored.of(item, decide(one)).em)
    rows: dict[str, Sequence[Cell]] = {
        name: (percent(own), percent(own[i] for i in unseen)) for name, own in right.items()
    }
    note = (
        f"{len(items):,} questions, {len(unseen):,} of them outside the tune passages; the paper "
        f"scored 892. Our rows are one pass, decided with a `decomposed_weight` of 0, 1 and "
        f"{weight}. {percent(decomposed)}% were decomposed. At 1 "
        "the modules still answer the other programs; with no fallback they do not."
    )
    if rebuilt := sum(item.id.startswith("rebuilt-") for item in items):
        note += f" {rebuilt:,} of the questions were rebuilt from a flattened copy of DROP."
    rows |= {name: (theirs, None) for name, theirs in _PAPER.items()}
    return [Table("The subtraction set", ("EM", "EM without tune passages"), rows, note)]
