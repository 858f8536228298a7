"""Table 1 of the question-aware paper: what each of its three additions is worth."""

from spacy.util import load_config

from . import subset
from .runs import Run, result
from .study import Study
from .table import Table

FULL = "+qai+nepc+aux"
_SWITCHES = ("question_aware", "positional_constraint", "auxiliary_loss")
_ROWS = {
    "original": (False, False, "window"),
    "+qai": (True, False, "window"),
    "+qai+nepc": (True, True, "window"),
    FULL: (True, True, "sentence"),
}
_PAPER = {
    "original": (77.4, 74.0),
    "+qai": (79.0, 74.9),
    "+qai+nepc": (79.9, 76.0),
    FULL: (80.4, 76.6),
}


def run_of(row: str, steps: int) -> Run:
    settings = zip(_SWITCHES, _ROWS[row], strict=True)
    overrides = {f"components.nmn_numeric.model.{name}": value for name, value in settings}
    return Run(row.removeprefix("+"), steps, overrides)


def tables(study: Study) -> list[Table]:
    items = subset.questions(study)
    runs = {row: run_of(row, study.steps) for row in _ROWS}
    reseeded = {"system.seed": load_config(study.config)["system"]["seed"] + 1}
    runs[f"{FULL}, second seed"] = Run(
        "second-seed", study.steps, {**runs[FULL].overrides, **reseeded}
    )
    results = {row: result(study, run, items) for row, run in runs.items()}
    return [
        Table(
            "Ablation",
            ("Minutes", "F1", "EM", "Paper F1", "Paper EM"),
            {
                row: (found.minutes, *found.scores["all"][1:], *_PAPER.get(row, (None, None)))
                for row, found in results.items()
            },
            f"Each row is {study.steps:,} steps from scratch, scored on {len(items):,} questions "
            "of `nmn_subset_test`. The two seeds show the noise. `original` has the three "
            "additions off, and is otherwise our network. The paper trained for 24 hours on a GPU.",
        ),
        Table(
            "Ablation, F1 by type",
            subset.TYPES,
            {row: [r.scores[name][1] for name in subset.TYPES] for row, r in results.items()},
            "The same runs.",
        ),
    ]
