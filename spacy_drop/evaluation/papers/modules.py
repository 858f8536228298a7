"""How often each module's evidence is what annotators say that it should be."""

from dataclasses import dataclass
from pathlib import Path

from ...datasets import read_json
from ...mentions import Extent
from .deciding import worked
from .evidence import FILTER, STEPS, Agreement, kept_by_filter, shown
from .study import Study
from .table import Table, percent

_GATE = f"{FILTER}, by the gate of `filter`"
_NOTE = (
    "Each module is matched with the evidence of our steps in brackets. A span is right if it "
    "overlaps one on the other side, and exact means that all on both sides do. Figures are means "
    "over questions, and a program that lacks the step scores 0. For `find-one-event` and "
    "`find-two-events` our evidence is widened to its sentence. Our steps come after `filter`, so "
    f"`find-events` loses recall where a filter is right, and `{FILTER}` counts only programs that "
    "have one. The last row is given the annotated `find-events`, and keeps those whose words "
    "have a mean gate above a half. Neither paper measures this."
)


@dataclass(frozen=True)
class _Annotated:
    passage: str
    question: str
    outputs: dict[str, list[Extent]]


def tables(study: Study) -> list[Table]:
    problems = study.sample(_read(study.extra("module_outputs")))
    results = worked(study.nlp, ((problem.passage, problem.question) for problem in problems))
    found: dict[str, list[Agreement]] = {name: [] for name in (*STEPS, _GATE)}
    for problem, result in zip(problems, results, strict=True):
        for module, wanted in problem.outputs.items():
            found[module].append(Agreement.of(shown(result, module), wanted))
        if FILTER in problem.outputs:
            kept = kept_by_filter(study.nlp, result, problem.outputs.get("find-events", []))
            found[_GATE].append(Agreement.of(kept, problem.outputs[FILTER]))
    measures = ("has_step", "precision", "recall", "exact")
    rows = {
        f"{name} ({', '.join(STEPS[name])})" if name in STEPS else name: (
            len(group),
            *(percent(getattr(one, measure) for one in group) for measure in measures),
        )
        for name, group in found.items()
    }
    columns = ("Questions", "Has the step", "Precision", "Recall", "Exact")
    return [Table("Module outputs", columns, rows, _NOTE)]


def _read(path: Path) -> list[_Annotated]:
    try:
        problems = [
            _Annotated(
                entry["passage"],
                pair["question"],
                {o["module"]: [Extent(*at) for at in o["spans"]] for o in pair["module_outputs"]},
            )
            for entry in read_json(path).values()
            for pair in entry["qa_pairs"]
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{path} has the wrong layout ({error!r}). Expected DROP's, with `module_outputs` on "
            "each question: a list of {module, spans}."
        ) from error
    if unknown := {module for problem in problems for module in problem.outputs} - set(STEPS):
        raise ValueError(f"{path} has the modules {sorted(unknown)}. Expected {', '.join(STEPS)}.")
    return problems
