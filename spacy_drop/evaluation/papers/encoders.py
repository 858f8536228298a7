"""The config's encoder against one of twice the depth, at about equal training time."""

from spacy.util import load_config

from .ablation import FULL, run_of
from .runs import Run, result
from .study import Study
from .table import Table

_QUESTIONS = 1000


def tables(study: Study) -> list[Table]:
    items = study.sample(study.split("tune"), _QUESTIONS)
    own = run_of(FULL, study.steps)
    overrides = {**own.overrides, "components.drop_encoder.model.name": study.larger_encoder}
    runs = {
        load_config(study.config)["components"]["drop_encoder"]["model"]["name"]: own,
        f"{study.larger_encoder}, half the steps": Run(
            "larger-encoder", max(study.steps // 2, 1), overrides
        ),
    }
    rows = {}
    for label, run in runs.items():
        found = result(study, run, items)
        rows[label] = (run.steps, found.minutes, *found.scores["all"][1:])
    return [
        Table(
            "Encoders",
            ("Steps", "Minutes", "F1", "EM"),
            rows,
            f"Both are the ablation's `{FULL}`, scored on {len(items):,} tune questions. Minutes "
            "are by the clock, and include loading. Neither paper compares encoders.",
        )
    ]
